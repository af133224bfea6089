// The driver benchmarks against the stand-in driver: they time only work that was really done.
#include "harness/support/build_info.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static struct program_run run(const char *variables, const char *filter) {
    return shell("%s %s halfmark run '^driver/%s' -o out/", standin_variables(build_info.archs[0]),
                 variables, filter);
}

TEST(launches_that_ran_are_timed) {
    struct program_run sound = run("", "(launch|synchronize|module)");
    assert_status(sound, 0);
    assert_contains(sound.out, "5 measured");
}

TEST(launches_that_did_not_run_fail) {
    assert_refused(run("STANDIN_WRONG_AT=driver_count", "launch_rate"), 1,
                   "128 kernels were launched, and 0 ran");
}

TEST(the_driver_starts_with_its_cache_off) {
    assert_status(run("CUDA_CACHE_DISABLE=0 STANDIN_DO_AT=driver_count "
                      "STANDIN_DO='printenv CUDA_CACHE_DISABLE >seen'",
                      "launch_latency"),
                  0);
    assert_string_equal(read_text("seen"), "1\n");
}

TEST(a_driver_that_cannot_read_the_ptx_skips_the_jit) {
    assert_contains(run("", "(jit|launch_latency)").out, "skipped: needs a newer driver");
}

TEST_GROUP("driver_calls", cmocka_unit_test(launches_that_ran_are_timed),
           cmocka_unit_test(launches_that_did_not_run_fail),
           cmocka_unit_test(the_driver_starts_with_its_cache_off),
           cmocka_unit_test(a_driver_that_cannot_read_the_ptx_skips_the_jit))
