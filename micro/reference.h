// What an operation computes, on the CPU, and the data that its chains run on.
#pragma once
#include "harness/measure/chain_case.h"

#include <stdint.h>

struct range {
    double low, high;
};

struct reference {
    const char *summary; // the step, as in "x * a + b"
    const char *keeper;  // what the step does to stay in range, if anything: "a negation"
    double operations;   // floating-point operations in a result, where a FLOP/s figure is usual
    double results;      // a step and thread; 0 for one in each lane of the type

    // The step is one of these. With none, the benchmarks run unchecked.
    double (*lane)(double x, double a, double b); // on each lane; the result is then rounded
    uint32_t (*word)(uint32_t x, uint32_t a, uint32_t b); // on the bits of a 32-bit value
    __typeof__(((struct chain_case *)0)->step) step;      // on a warp

    // Each lane is drawn from these. `undo` turns an even step's operands into an odd step's.
    struct range x, a, b;
    void (*undo)(double *a, double *b);

    __typeof__(((struct chain_case *)0)->fill) fill; // takes the place of the ranges
};

// A chain_case's `fill` and `step` for a reference with ranges, and with `lane` or `word`.
void reference_fill(const struct chain_case *chain, enum chain_data data, unsigned thread,
                    struct chain_inputs *inputs);
void reference_step(const struct chain_case *chain, struct chain_value x[WARP_THREADS],
                    const struct chain_inputs inputs[WARP_THREADS], bool odd);

// A thread's own sequence of random numbers.
struct draws {
    uint64_t thread, count;
};

double draw(struct draws *draws, struct range range);
