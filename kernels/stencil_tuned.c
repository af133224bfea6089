// Divides a sweep into the tuned kernel's tasks, and launches it.
#include "harness/support/counts.h"
#include "kernels/stencil_schedule.h"

enum { WARP = 32, MOST_COPIERS = 128, MOST_WORKERS = 256, LEAST_SLICE = 128 };
enum { LEAST_STAGES = 2, MOST_STAGES = 8 };

// A slice takes a copy a plane, and a warp starts its copies one by one. Whole rows gain nothing.
enum { MOST_COPIERS_OF_SLICES = 192 };

// A plane of a task. Fewer values leave an SM short of work, and more shorten the runs.
enum { BEST_VALUES = 192 };

// A report takes about as long as relaxing this many planes.
enum { REPORTED_PLANES = 4 };

// Rows of c in multiples of this fill whole pairs of sectors, so no sector is read twice.
enum { UNSHARED_VALUES = 2 * STENCIL_SECTOR_BYTES / ELEMENT_HALF };

// A run may start anywhere in its slot's first line.
enum { SLOT_SLACK = STENCIL_LINE_BYTES - ELEMENT_HALF };

// The longest run that a slot can hold.
static uint64_t run_room(unsigned tiles, unsigned shared_bytes) {
    uint64_t slot = (shared_bytes / LEAST_STAGES - STENCIL_HEADER_BYTES) / stencil_slots(tiles);
    return greatest(slot / STENCIL_LINE_BYTES, 1) * STENCIL_LINE_BYTES - SLOT_SLACK;
}

// Short columns take more tiles while they still fit one step, which spreads a task's fixed costs.
static unsigned choose_tiles(struct stencil_size size, unsigned lanes, unsigned shared_bytes) {
    uint64_t row_bytes = size.nv * ELEMENT_HALF;
    uint64_t column_bytes =
        (greatest(size.nz, 3) - 3) * stencil_strides_of(size).k * ELEMENT_HALF + row_bytes;
    uint64_t usual = (BEST_VALUES + size.nv / 2) / size.nv;
    unsigned tiles = least(parts(size.ny, 2), STENCIL_MOST_TILES);
    for (; tiles > 1; tiles--) {
        bool has_threads =
            tiles * size.nv / lanes + MOST_COPIERS + STENCIL_REPORTERS <= STENCIL_MOST_THREADS;
        uint64_t room = run_room(tiles, shared_bytes);
        if (tiles <= usual ? row_bytes <= room : has_threads && column_bytes <= room)
            break;
    }
    return tiles;
}

// The rows of a slice close up by whole lines, short of where their widened runs would touch.
static unsigned choose_pitch(const struct stencil_schedule *schedule, struct stencil_size size) {
    uint64_t row_bytes = schedule->stride.k * ELEMENT_HALF;
    uint64_t apart = schedule->slice * ELEMENT_HALF + 2 * STENCIL_SECTOR_BYTES;
    return schedule->slice == size.nv ? row_bytes
                                      : apart + (row_bytes - apart) % STENCIL_LINE_BYTES;
}

// As few steps as two stages allow: long runs are copied faster than a deep ring of short ones.
static void size_ring(struct stencil_schedule *schedule, struct stencil_size size,
                      unsigned shared_bytes) {
    schedule->pitch = choose_pitch(schedule, size);
    uint64_t slice_bytes = schedule->slice * ELEMENT_HALF, planes = greatest(size.nz, 3) - 2;
    uint64_t more_rows = (run_room(schedule->tiles, shared_bytes) - slice_bytes) / schedule->pitch;
    schedule->steps = parts(planes, 1 + more_rows);
    schedule->planes = parts(planes, schedule->steps);
    schedule->report_every = parts(REPORTED_PLANES, schedule->planes);
    uint64_t run_bytes = (schedule->planes - 1) * schedule->pitch + slice_bytes;
    schedule->slot_bytes = parts(run_bytes + SLOT_SLACK, STENCIL_LINE_BYTES) * STENCIL_LINE_BYTES;
    schedule->stage_bytes =
        STENCIL_HEADER_BYTES + stencil_slots(schedule->tiles) * schedule->slot_bytes;
    schedule->stages = least(shared_bytes / schedule->stage_bytes, MOST_STAGES);
}

// Less than a band could deadlock. The rest covers the tasks that blocks have drawn and not yet
// begun, so that the second colour seldom waits; any more, and its data would have left the L2.
static unsigned choose_lead(const struct stencil_schedule *schedule, unsigned sm_count) {
    uint64_t in_hand = (uint64_t)sm_count * (schedule->steps + schedule->stages) / schedule->steps;
    uint64_t margin = greatest(in_hand / 2, sm_count);
    if (schedule->steps == 1) // its followers can start only once it has finished
        margin = margin * 7 / 4;
    return least(schedule->patches_a_band + margin, schedule->patches);
}

struct stencil_schedule stencil_schedule_for(struct stencil_size size, unsigned lanes,
                                             unsigned sm_count, unsigned shared_bytes) {
    struct stencil_schedule schedule = {.stride = stencil_strides_of(size),
                                        .bands = parts(size.nx, 4),
                                        .tiles = choose_tiles(size, lanes, shared_bytes)};
    uint64_t widest = least(MOST_WORKERS / schedule.tiles,
                            run_room(schedule.tiles, shared_bytes) / (lanes * ELEMENT_HALF));
    uint64_t slices = parts(size.nv / lanes, greatest(widest, 1));
    schedule.slice = parts(size.nv / lanes, slices) * lanes;
    schedule.workers = parts(schedule.tiles * schedule.slice / lanes, WARP) * WARP;
    schedule.copiers = least(STENCIL_MOST_THREADS - STENCIL_REPORTERS - schedule.workers,
                             slices > 1 ? MOST_COPIERS_OF_SLICES : MOST_COPIERS);
    schedule.patches_a_band = parts(size.ny, 2 * schedule.tiles);
    schedule.patches = size.nz > 2 ? slices * schedule.bands * schedule.patches_a_band : 0;
    size_ring(&schedule, size, shared_bytes);
    schedule.lead = choose_lead(&schedule, sm_count);
    schedule.streams_c = size.nv % UNSHARED_VALUES == 0 && schedule.slice % UNSHARED_VALUES == 0;
    return schedule;
}

// Enough for the smallest tasks that any card gets.
uint64_t stencil_tuned_counters(struct stencil_size size) {
    return 1 + STENCIL_SIDES * parts(size.nv, LEAST_SLICE) * parts(size.nx, 4) * parts(size.ny, 2);
}

const char *stencil_tuned_kernel(bool pairs) {
    return pairs ? "stencil_tuned_half2" : "stencil_tuned_half";
}

void stencil_tuned_launch(struct gpu *gpu, struct stencil_size size, const CUdeviceptr buffers[]) {
    bool pairs = stencil_pairs_align(size, buffers);
    unsigned lanes = pairs ? 2 : 1;
    int shared_bytes = gpu_attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    struct stencil_schedule schedule = stencil_schedule_for(
        size, lanes, gpu->sm_count, greatest(shared_bytes, STENCIL_LEAST_SHARED_BYTES));
    struct launch launch = {.module = "stencil_tuned",
                            .kernel = stencil_tuned_kernel(pairs),
                            .grid = {least(gpu->sm_count, 2 * schedule.patches)},
                            .block = {STENCIL_REPORTERS + schedule.copiers + schedule.workers},
                            .shared_bytes = schedule.stages * schedule.stage_bytes};
    CUdeviceptr *at = (CUdeviceptr *)buffers;
    gpu_launch(gpu, &launch,
               (void *[]){&at[STENCIL_D], &at[STENCIL_F], &at[STENCIL_C], &at[STENCIL_R],
                          &at[STENCIL_COUNTERS], &size, &schedule});
}
