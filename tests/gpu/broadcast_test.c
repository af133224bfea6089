// The broadcast kernels against the CPU, on ragged shapes and alignments.
#include "harness/support/memory.h"
#include "harness/support/random.h"
#include "tests/support/memory_family.h"
#include "tests/support/test.h"

#define TUNED "^broadcast/.*/tuned/"

TEST(every_variant_takes_ragged_shapes) {
    static const char *const shapes[] = {"1x1x1",   "1x1x7",    "2x3x8",    "3x15x31",
                                         "3x16x32", "3x17x33",  "2x21x64",  "2x33x65",
                                         "5x1x37",  "2x1000x3", "1543x1x8", "401x1x37"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_family_matches_cpu("^broadcast/", shapes[i], NULL, 0);
}

// Rows shorter than a vector, as long, and longer; in slabs that are so too.
TEST(tuned_takes_each_short_row_and_slab) {
    for (int nk = 1; nk <= 9; nk++)
        for (int nj = 1; nj <= 9; nj += nj < 3 ? 1 : 6)
            assert_family_matches_cpu(TUNED, test_text("29x%dx%d", nj, nk), NULL, 0);
}

TEST(tuned_takes_each_offset_of_each_array) {
    for (unsigned char i = 1; i < 8; i++) {
        struct offsets offsets[] = {{{i, i}}, {{0, i}}, {{i, 0}}};
        assert_family_matches_cpu(TUNED, "3x5x16", offsets, COUNT_OF(offsets));
    }
}

// Half of the shapes are so small that the two ends and the vectors compete for the elements.
TEST(tuned_takes_random_shapes_and_offsets) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        int size[3];
        for (int axis = 0; axis < 3; axis++)
            size[axis] = 1 + (int)(random_bits(seed, axis) % (seed % 2 ? 7 : 45));
        struct offsets offsets = {{random_bits(seed, 3) % 128, random_bits(seed, 4) % 128}};
        assert_family_matches_cpu(TUNED, test_text("%dx%dx%d", size[0], size[1], size[2]), &offsets,
                                  1);
    }
}

GPU_TEST_GROUP("broadcast", cmocka_unit_test(every_variant_takes_ragged_shapes),
               cmocka_unit_test(tuned_takes_each_short_row_and_slab),
               cmocka_unit_test(tuned_takes_each_offset_of_each_array),
               cmocka_unit_test(tuned_takes_random_shapes_and_offsets))
