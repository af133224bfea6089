// The parts of a kernel that lie between its reads of the SM's clock.
#pragma once
#include "harness/sass/listing.h"

struct timed_region {
    // All between two clock reads, 32- or 64-bit. Before sm_70 a 64-bit read is a small retry
    // loop, which counts as part of the read.
    struct sass_span window;

    // The longest loop in the window, its closing branch included. Without one, the window again.
    struct sass_span body;
    bool loops;
};

// The region from clock read `index` (from 0, in address order) to the next. False if there is
// none.
bool timed_region_find(const struct sass_kernel *kernel, size_t index, struct timed_region *region);
