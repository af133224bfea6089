// The injective operations at the memory's speed, for any size and any alignment of each buffer.
#pragma once
#include <stdint.h>

// One vector a thread. On an H100 this fills the memory pipeline, and more in flight only slows it.
enum { TUNED_WIDTH = 4, TUNED_THREADS = 512 };

// How the host cut the elements up; doing it in each thread would cost a short launch 1%. The
// kernel's pointers are those of the first vector, and the head lies before it.
struct tuned_split {
    uint64_t vectors;
    uint16_t head, tail;   // single elements, taken by the threads after those of the vectors
    uint32_t early_blocks; // those that can start while the launch before still runs
};

#ifndef __CUDACC__
#include "kernels/elementwise.h"

// With `overlap` it needs sm_90.
struct elementwise_kernel injective_tuned(struct catalogue *catalogue,
                                          const struct elementwise_op *op, bool overlap);
#endif
