// The elementwise families against the CPU, on ragged sizes and alignments.
#include "harness/support/memory.h"
#include "harness/support/random.h"
#include "tests/support/memory_family.h"
#include "tests/support/test.h"

#include <inttypes.h>

#define TUNED "^injective/.*/tuned(_overlap)?/.*/dram"

TEST(injective_kernels_take_ragged_sizes) {
    static const char *const shapes[] = {"1", "2", "3", "7", "8", "9", "2047", "2049", "67x127"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_family_matches_cpu("^injective/.*/dram", shapes[i], NULL, 0);
}

TEST(tuned_kernels_take_each_offset_of_each_buffer) {
    for (unsigned char i = 1; i < 8; i++) {
        struct offsets offsets[] = {{{i, i, i, i}}, {{0, i, (i + 3) % 8, (i + 5) % 8}}, {{i}}};
        assert_family_matches_cpu(TUNED, "211", offsets, COUNT_OF(offsets));
    }
}

// Half of the sizes are so small that the head, the body and the tail compete for the elements.
TEST(tuned_kernels_take_random_sizes_and_offsets) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        struct offsets offsets = {{0}};
        for (size_t i = 0; i < 4; i++)
            offsets.of[i] = random_bits(seed, seed % 3 ? i : 0) % 128;
        uint64_t size = 1 + random_bits(seed, 4) % (seed % 2 ? 100 : 20000);
        assert_family_matches_cpu(TUNED, test_text("%" PRIu64, size), &offsets, 1);
    }
}

// As on cards with faster memory: some of a block's threads take a second vector, and then all.
TEST(tuned_threads_take_second_vectors) {
    struct gpu *gpu = test_gpu();
    double bus = gpu->bus_bytes_per_second;
    struct offsets offsets[] = {{{0}}, {{3, 3, 3, 3}}, {{0, 1, 2, 3}}};
    for (int faster = 2; faster <= 4; faster *= 2) {
        gpu->bus_bytes_per_second = faster * 20e9 * gpu->sm_count;
        assert_family_matches_cpu(TUNED, "2055", offsets, COUNT_OF(offsets));
        assert_family_matches_cpu(TUNED, "11003", offsets, COUNT_OF(offsets));
    }
    gpu->bus_bytes_per_second = bus;
}

// 64 x 512 x 4 = 131072: the first size takes the half2 path, and the second takes two rounds.
TEST(each_schedule_takes_its_sizes) {
    const char *filter = "^launch_shape/.*/64x512/";
    assert_family_matches_cpu(filter, "131072", NULL, 0);
    assert_family_matches_cpu(filter, "131075", NULL, 0);
    assert_family_matches_cpu(filter, "1", NULL, 0);
}

TEST(fixed_size_families_take_other_sizes) {
    struct catalogue catalogue;
    const char *filter = "^half8/.*/l2|^bandwidth/.*/1024/|^roofline/[a-z2]*/(1|2|4|16|128)/";
    assert_int_equal(catalogue_select(&catalogue, &(struct selection){filter, true, NULL, 0}),
                     STATUS_OK);
    for (size_t i = 0; i < catalogue.count; i++)
        for (uint64_t elements = 8; elements < 5000; elements *= 515)
            assert_case_matches_cpu(&catalogue.benchmarks[i], (struct shape){1, {elements}},
                                    (struct offsets){{0}});
    catalogue_free(&catalogue);
}

GPU_TEST_GROUP("elementwise", cmocka_unit_test(injective_kernels_take_ragged_sizes),
               cmocka_unit_test(tuned_kernels_take_each_offset_of_each_buffer),
               cmocka_unit_test(tuned_kernels_take_random_sizes_and_offsets),
               cmocka_unit_test(tuned_threads_take_second_vectors),
               cmocka_unit_test(each_schedule_takes_its_sizes),
               cmocka_unit_test(fixed_size_families_take_other_sizes))
