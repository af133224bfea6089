#include "harness/measure/chain_timing.h"

#include "harness/support/memory.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

// SMs are numbered with gaps, but far below this.
enum { SM_NUMBERS = 1024 };

// Times are signed distances from a read of the SM's first warp, so a wrap does no harm.
struct sm_span {
    uint32_t origin;
    int32_t start, end;
    int warps;
};

static double slowest_sm(const struct chain_stamps *stamps, size_t warps, int window) {
    struct sm_span *spans = allocate(SM_NUMBERS, sizeof *spans);
    double slowest = 0;
    for (const struct chain_stamps *warp = stamps; warp < stamps + warps; warp++) {
        struct sm_span *span = &spans[warp->first_sm % SM_NUMBERS];
        if (!span->warps++)
            span->origin = warp->clock[window];
        int32_t start = (int32_t)(warp->clock[window] - span->origin),
                end = (int32_t)(warp->clock[window + 1] - span->origin);
        span->start = start < span->start ? start : span->start;
        span->end = end > span->end ? end : span->end;
    }
    for (const struct sm_span *span = spans; span < spans + SM_NUMBERS; span++)
        if (span->warps)
            slowest = fmax(slowest, ((double)span->end - span->start) / span->warps);
    free(spans);
    return slowest;
}

struct chain_timing chain_timing_from(const struct chain_stamps *stamps, size_t warps,
                                      int windows) {
    struct chain_timing timing = {0};
    for (const struct chain_stamps *warp = stamps; warp < stamps + warps; warp++) {
        if (warp->first_sm != warp->last_sm)
            return (struct chain_timing){{INFINITY, INFINITY}, 0, 0};
        timing.total_cycles += warp->clock[windows] - warp->clock[0];
        timing.total_ns += warp->last_ns - warp->first_ns;
    }
    for (int window = 0; window < windows; window++)
        timing.cycles_a_warp[window] = slowest_sm(stamps, warps, window);
    return timing;
}
