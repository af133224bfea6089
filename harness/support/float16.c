#include "harness/support/float16.h"

#include <math.h>

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

union double_bits {
    double value;
    uint64_t bits;
};

static double power_of_two(int exponent) {
    return (union double_bits){.bits = (uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS}
        .value;
}

static int lowest_normal_exponent(struct float_format format) {
    return 2 - (1 << (format.exponent_bits - 1));
}

uint16_t float16_round(struct float_format format, double value) {
    unsigned sign_bit = 1U << (format.exponent_bits + format.fraction_bits);
    unsigned infinity = sign_bit - (1U << format.fraction_bits);
    if (isnan(value))
        return sign_bit - 1;
    unsigned sign = signbit(value) ? sign_bit : 0;
    union double_bits magnitude = {fabs(value)};
    int lowest = lowest_normal_exponent(format);
    int exponent = (int)(magnitude.bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
    if (exponent > 1 - lowest)
        return sign | infinity;
    if (exponent < lowest)
        exponent = lowest;
    // Adding 2^52 ulps makes the processor round to whole ulps, and leaves their count in the low
    // bits. A count that carries lands on the next exponent, or on infinity.
    magnitude.value += power_of_two(exponent - format.fraction_bits + DOUBLE_FRACTION_BITS);
    return sign |
           (((unsigned)(exponent - lowest) << format.fraction_bits) + (uint16_t)magnitude.bits);
}

double float16_value(struct float_format format, uint16_t bits) {
    int top_field = (1 << format.exponent_bits) - 1, leading_one = 1 << format.fraction_bits;
    int field = (bits >> format.fraction_bits) & top_field, fraction = bits & (leading_one - 1);
    int ulp_exponent = lowest_normal_exponent(format) - format.fraction_bits;
    double magnitude = fraction * power_of_two(ulp_exponent);
    if (field == top_field)
        magnitude = fraction ? NAN : INFINITY;
    else if (field)
        magnitude = (leading_one + fraction) * power_of_two(ulp_exponent + field - 1);
    return (bits >> (format.exponent_bits + format.fraction_bits)) & 1 ? -magnitude : magnitude;
}

double fma_to_odd(double a, double b, double c) {
    double product = a * b;
    union double_bits sum = {product + c};
    // Knuth's two-sum gives what the addition lost.
    double from_c = sum.value - product;
    double lost = (product - (sum.value - from_c)) + (c - from_c);
    if (!isfinite(sum.value) || lost == 0 || (sum.bits & 1))
        return sum.value;
    return nextafter(sum.value, lost > 0 ? INFINITY : -INFINITY);
}
