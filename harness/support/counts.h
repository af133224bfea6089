// Arithmetic on sizes.
#pragma once
#include <stdint.h>

// How many parts it takes to cover the whole.
static inline uint64_t parts(uint64_t whole, uint64_t part) {
    return (whole + part - 1) / part;
}

static inline uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t greatest(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}
