// The memory method: times a checked kernel from graph replays, cold or warm.
#include "harness/measure/memory_case.h"

#include "harness/measure/buffer_set.h"
#include "harness/measure/memory_check.h"
#include "harness/measure/timed_graph.h"
#include "kernels/buffers.h"

#include <math.h>

const char *const residency_names[2] = {"dram", "l2"};

// Cold launches rotate through this many times the L2's size, so that none of it is hit again.
enum { COLD_L2_MULTIPLE = 8 };

// Building a graph costs some microseconds a launch; past this many, more add no precision.
enum { MOST_LAUNCHES = 256 };

// Launches in the replay that sizes the real one, unless one launch moves many bytes.
enum { PROBE_LAUNCHES = 4, PROBE_BYTES = 64 << 20 };

// The bus's rate is exact, but a launch may leave its last writes in the L2.
static const double bus_allowance = 1.02;

struct replay {
    struct buffer_set set;
    CUdeviceptr base;
    size_t copies;      // of the set
    size_t flush_bytes; // read first where the copies are too small to push each other out
    size_t launches;
    struct timed_graph graph;
};

static void place_buffers(struct trial *trial, const struct memory_case *instance,
                          struct replay *replay) {
    replay->set = buffer_set_plan(instance);
    replay->copies = 1;
    size_t payload = 0, cold_bytes = COLD_L2_MULTIPLE * trial->gpu->l2_bytes;
    for (size_t i = 0; i < replay->set.count; i++)
        payload += buffer_bytes(&replay->set.plans[i]);
    if (instance->residency == RESIDENCY_DRAM && payload)
        replay->copies = cold_bytes / payload + 1;
    if (replay->copies > MOST_LAUNCHES + 1)
        replay->copies = MOST_LAUNCHES + 1;
    if (replay->copies > 1)
        replay->flush_bytes = cold_bytes / 2;
    replay->base =
        gpu_workspace(trial->gpu, replay->copies * replay->set.bytes + replay->flush_bytes);
    buffer_set_fill(trial->gpu, &replay->set, replay->base, replay->copies);
}

// A replay starts at the first copy each time, which the last replay or the restoring may have left
// in the L2, so a cold one begins by flushing it. Then untimed launches bring the L2 to its steady
// state, full of earlier results that the timed launches must write back.
static void capture(struct trial *trial, const struct memory_case *instance, struct replay *replay,
                    size_t launches) {
    struct gpu *gpu = trial->gpu;
    size_t lead_in = 1 + (replay->copies - 1) / 4;
    replay->launches = launches;
    timed_graph_capture(gpu, &replay->graph);
    buffer_set_restore(gpu, &replay->set, replay->base, replay->copies);
    if (replay->flush_bytes)
        buffers_read(gpu, replay->base + replay->copies * replay->set.bytes, replay->flush_bytes);
    for (size_t i = 0; i < lead_in + launches; i++) {
        if (i == lead_in)
            timed_graph_start(gpu, &replay->graph);
        CUdeviceptr copy = replay->base + i % replay->copies * replay->set.bytes;
        instance->workload->launch(gpu, instance, buffer_set_pointers(&replay->set, copy).at);
    }
    timed_graph_stop(gpu, &replay->graph);
}

static void prepare(struct trial *trial) {
    const struct memory_case *instance = trial->benchmark->detail;
    struct replay *replay = trial->state;
    memory_check(trial, instance);
    if (!trial_ok(trial))
        return;
    place_buffers(trial, instance, replay);
    capture(trial, instance, replay, replay->set.bytes > PROBE_BYTES ? 1 : PROBE_LAUNCHES);
    timed_graph_replay(trial->gpu, &replay->graph);
    double seconds = timed_graph_replay(trial->gpu, &replay->graph) / (double)replay->launches;
    double most = replay->copies > MOST_LAUNCHES ? MOST_LAUNCHES * 3 / 4 : MOST_LAUNCHES;
    capture(trial, instance, replay, (size_t)fmin(ceil(trial->least_seconds / seconds), most));
    timed_graph_replay(trial->gpu, &replay->graph);
    fact_set_number(trial->record->facts, "launch/replayed", (double)replay->launches);
    fact_set_number(trial->record->facts, "launch/buffer_sets", (double)replay->copies);
}

static void sample(struct trial *trial, struct sample *sample) {
    const struct memory_case *instance = trial->benchmark->detail;
    const struct replay *replay = trial->state;
    double seconds = 0, launches = 0;
    while (seconds < trial->least_seconds / 2) {
        seconds += timed_graph_replay(trial->gpu, &replay->graph);
        launches += (double)replay->launches;
    }
    sample->seconds = seconds / launches;
    double rate = trial->benchmark->work.bytes / sample->seconds;
    if (instance->residency == RESIDENCY_DRAM &&
        rate > bus_allowance * trial->gpu->bus_bytes_per_second)
        trial_fail(trial, "%.0f GB/s is more than the memory bus carries", rate * 1e-9);
}

static void release(struct trial *trial) {
    timed_graph_free(&((struct replay *)trial->state)->graph);
}

static void audit(const struct benchmark *benchmark, struct audit *audit) {
    memory_audit(&((const struct memory_case *)benchmark->detail)->expected, audit);
}

static const struct method memory_method = {sizeof(struct replay), prepare, sample, release, audit};

void memory_case_add(struct catalogue *catalogue, struct benchmark benchmark,
                     const struct memory_case *instance) {
    benchmark.name =
        catalogue_text(catalogue, "%s/%s/%s", benchmark.name, shape_format(&instance->shape).text,
                       residency_names[instance->residency]);
    benchmark.unit = UNIT_MICROSECONDS;
    benchmark.method = &memory_method;
    benchmark.detail = catalogue_copy(catalogue, instance, sizeof *instance);
    catalogue_add(catalogue, benchmark);
}
