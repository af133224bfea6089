// The audit of a memory-bound kernel: how wide its accesses are, and whether it uses half2.
#pragma once
#include "harness/sass/audit.h"

enum half_arithmetic {
    HALF_UNJUDGED,
    HALF_SCALAR, // there is half arithmetic, and none of it is packed
    HALF_PACKED, // there is half2 arithmetic
};

// What is left 0 is recorded, and not judged.
struct memory_expectation {
    int load_bits;  // the widest load from global memory
    int store_bits; // the widest store to it
    enum half_arithmetic arithmetic;
    int most_registers; // with none spilled
};

void memory_audit(const struct memory_expectation *expected, struct audit *audit);
