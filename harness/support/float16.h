// Host arithmetic on 16-bit floats: held as uint16_t, computed in double, rounded once.
#pragma once
#include <stdint.h>

// A binary format with subnormals, infinities and NaNs, of at most 16 bits.
struct float_format {
    int exponent_bits;
    int fraction_bits;
};

#define HALF_FORMAT ((struct float_format){5, 10})
#define BF16_FORMAT ((struct float_format){8, 7})

// Rounds to nearest, ties to even. Every NaN becomes the GPU's: all bits set but the sign.
uint16_t float16_round(struct float_format format, double value);
double float16_value(struct float_format format, uint16_t bits);

// a × b + c rounded to odd, so that rounding it again to a narrower format rounds correctly.
// a × b must be exact in double, as it is for float and anything narrower.
double fma_to_odd(double a, double b, double c);

static inline uint16_t half_round(double value) {
    return float16_round(HALF_FORMAT, value);
}

static inline double half_value(uint16_t bits) {
    return float16_value(HALF_FORMAT, bits);
}

static inline uint16_t half_add(uint16_t a, uint16_t b) {
    return half_round(half_value(a) + half_value(b));
}

static inline uint16_t half_mul(uint16_t a, uint16_t b) {
    return half_round(half_value(a) * half_value(b));
}

static inline uint16_t half_fma(uint16_t a, uint16_t b, uint16_t c) {
    return half_round(fma_to_odd(half_value(a), half_value(b), half_value(c)));
}
