// From the warps' clock reads to the time that a launch took.
#pragma once
#include "micro/chain_layout.cuh"

#include <stddef.h>

struct chain_timing {
    // For each window, on the slowest SM: from its earliest warp's start to its last warp's end,
    // for each warp that it ran. INFINITY if a warp moved to another SM, whose clock is another.
    double cycles_a_warp[2];

    // Summed over all warps. Their ratio is the SM clock. %globaltimer may tick only once a
    // microsecond, which evens out in sums.
    double total_cycles, total_ns;
};

// No launch may last 2^31 cycles.
struct chain_timing chain_timing_from(const struct chain_stamps *stamps, size_t warps, int windows);
