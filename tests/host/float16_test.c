#include "harness/support/float16.h"
#include "tests/support/test.h"

#include <math.h>

// Every value survives a round trip, every midpoint goes to the even neighbour, and the doubles
// next to a midpoint go to the nearer one.
static void check_every_rounding(struct float_format format) {
    unsigned infinity = ((1U << format.exponent_bits) - 1) << format.fraction_bits;
    for (unsigned bits = 0; bits < infinity; bits++) {
        double value = float16_value(format, bits);
        double gap = bits + 1 < infinity ? float16_value(format, bits + 1) - value
                                         : value - float16_value(format, bits - 1);
        double midpoint = value + gap / 2;
        assert_true(gap > 0);
        assert_int_equal(float16_round(format, value), bits);
        assert_int_equal(float16_round(format, -value), bits | 0x8000);
        assert_int_equal(float16_round(format, midpoint), bits + (bits & 1));
        assert_int_equal(float16_round(format, nextafter(midpoint, 0)), bits);
        assert_int_equal(float16_round(format, nextafter(midpoint, INFINITY)), bits + 1);
    }
    assert_int_equal(float16_round(format, 1e300), infinity);
    assert_int_equal(float16_round(format, -INFINITY), infinity | 0x8000);
    assert_int_equal(float16_round(format, 1e-310), 0);
    assert_int_equal(float16_round(format, NAN), 0x7fff);
    assert_true(isnan(float16_value(format, infinity + 1)));
}

TEST(half_rounds_to_nearest_even_everywhere) {
    check_every_rounding(HALF_FORMAT);
    assert_near(half_value(0x3c00), 1, 0);
    assert_near(half_value(0x7bff), 65504, 0);
    assert_near(half_value(0x0001), 0x1p-24, 0);
}

TEST(bf16_is_the_top_of_a_float) {
    check_every_rounding(BF16_FORMAT);
    for (uint32_t bits = 0; bits < 0x7f80; bits++) {
        union {
            uint32_t bits;
            float value;
        } single = {bits << 16};
        assert_near(float16_value(BF16_FORMAT, bits), single.value, 0);
    }
}

TEST(fma_does_not_round_twice) {
    // 1.5 × (1 + 2^-7) is a midpoint in bf16, so an addend far below double's precision decides.
    double b = 1 + 0x1p-7;
    assert_int_equal(float16_round(BF16_FORMAT, fma_to_odd(1.5, b, 0)), 0x3fc2);
    assert_int_equal(float16_round(BF16_FORMAT, fma_to_odd(1.5, b, -0x1p-100)), 0x3fc1);
    assert_int_equal(float16_round(BF16_FORMAT, fma_to_odd(-1.5, b, 0x1p-100)), 0xbfc1);
}

TEST_GROUP("float16", cmocka_unit_test(half_rounds_to_nearest_even_everywhere),
           cmocka_unit_test(bf16_is_the_top_of_a_float), cmocka_unit_test(fma_does_not_round_twice))
