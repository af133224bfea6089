// Latencies read from the stall counts that ptxas wrote into the code.
#pragma once
#include "harness/sass/listing.h"

// `steps` operations in a row, each of which has the same number of instructions of `opcodes`.
struct sass_chain {
    struct sass_span span; // a timed region's body; it may hold the loop's own instructions too
    const char *opcodes;   // as for sass_opcode_in
    size_t steps;
};

// Whether each step needs the result of the one before it.
bool chain_is_dependent(const struct sass_kernel *kernel, const struct sass_chain *chain);

// Whether one figure can stand for a loop's steps. ptxas schedules a long sequence differently from
// step to step, and a short loop has no steady state.
bool schedule_is_steady(int steps, double instructions_a_step);

// The cycles from one step to the next, with all that lies between them, in the steady state: the
// loop's own cost is left out. NAN where the code does not tell: the steps wait on a scoreboard,
// branch, or do not depend on each other.
double chain_scheduled_cycles(const struct sass_kernel *kernel, const struct sass_chain *chain);
