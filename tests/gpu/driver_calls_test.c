// The driver benchmarks pass their checks on a real driver, which leaves no cache behind.
#include "tests/support/program.h"
#include "tests/support/test.h"

TEST(all_are_measured_and_nothing_is_cached) {
    struct program_run run = shell("mkdir cache; CUDA_CACHE_PATH=$PWD/cache halfmark run ^driver/ "
                                   "--benchmark_repetitions=2 -o r.json");
    assert_status(run, 0);
    assert_contains(run.out, " 0 failed, 0 skipped");
    assert_string_equal(shell("find cache -type f -size +0").out, "");
}

GPU_TEST_GROUP("driver_calls", cmocka_unit_test(all_are_measured_and_nothing_is_cached))
