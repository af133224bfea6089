// `halfmark try` with no GPU: the real compiler, and the code that it makes.
#include "harness/support/memory.h"
#include "tests/support/program.h"
#include "tests/support/test.h"
#include "tests/support/test_code.h"

#include <string.h>

// Skips the test where the build lacks the architecture, or the machine NVRTC.
static struct program_run tried(int arch, const char *type, const char *expression) {
    struct program_run run =
        shell("halfmark try --arch sm_%d --type %s -- '%s'", arch, type, expression);
    if (strstr(run.err, "this build's architectures") || strstr(run.err, "no NVRTC"))
        skip();
    return run;
}

TEST(fma_is_scheduled_as_in_the_catalogue) {
    const char *cases[][2] = {{"half", "__hfma(x, a, b)"},
                              {"half2", "__hfma2(x, a, b)"},
                              {"float", "x * a + b // fused"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct program_run run = tried(newest_arch(), cases[i][0], cases[i][1]);
        const char *cycles =
            shell("halfmark audit '^latency/fma/%s$' --arch %d --csv | tail -1 | cut -d, -f3 | "
                  "tr -d '\\n'",
                  cases[i][0], newest_arch())
                .out;
        assert_status(run, 0);
        assert_contains(run.out, "FMA");
        assert_contains(run.out, "Instructions a step: 1\n");
        assert_contains(run.out, *cycles ? test_text("Scheduled latency: %s cycles", cycles)
                                         : "does not tell");
    }
}

TEST(half2_fma_takes_6_cycles_on_sm_75) {
    assert_contains(tried(75, "half2", "__hfma2(x, a, b)").out, "Scheduled latency: 6 cycles");
}

TEST(moves_of_a_scalar_on_sm_61_are_not_taken_for_folded_work) {
    assert_contains(tried(61, "half", "__hfma(x, a, b)").out, "Instructions a step: 1\n");
}

TEST(a_wait_on_a_scoreboard_has_no_scheduled_latency) {
    struct program_run run = tried(newest_arch(), "half2", "h2exp(-x)");
    assert_status(run, 0);
    assert_contains(run.out, "MUFU");
    assert_contains(run.out, "the code does not tell");
}

TEST(a_long_sequence_has_no_scheduled_latency) {
    assert_contains(tried(90, "half", "hsin(-x)").out, "the code does not tell");
}

TEST(what_is_folded_has_no_figure) {
    const char *cases[][2] = {
        {"x", "folded the expression away"},
        {"a + b", "folded the expression away"},
        {"__hfma2(x, h2exp(a), b)", "partly folded"},
        {"__hmul2(__hadd2(x, a), b)", "partly folded"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct program_run run = tried(newest_arch(), "half2", cases[i][0]);
        assert_refused(run, 1, cases[i][1]);
        assert_lacks(run.out, "latency:");
    }
}

TEST(two_steps_in_one_instruction_are_folded) {
    assert_refused(tried(90, "half2", "__hmin2(x, a)"), 1, "a step keeps 0.5 of 1");
}

TEST(a_compile_error_is_about_the_users_text) {
    struct program_run run = tried(newest_arch(), "half2", "__hfma2(x, a, y) %s");
    assert_status(run, 2);
    assert_contains(run.err, "EXPRESSION(1): error: identifier \"y\" is undefined");
    assert_contains(run.err, "__hfma2(x, a, y) %s");
    assert_lacks(run.err, ".cuh");
}

TEST(bad_usage_is_refused) {
    assert_refused(shell("halfmark try x"), 2, "--type");
    assert_refused(shell("halfmark try x --type int"), 2, "half2");
    assert_refused(shell("halfmark try ' ' --type half"), 2, "empty");
    assert_refused(shell("halfmark try \"$(printf %%5000s x)\" --type half"), 2, "4096 bytes");
    assert_refused(shell("halfmark try x --type half --device 0 --arch %d", newest_arch()), 2,
                   "not both");
}

// Builds a toolkit up from nothing, out of links to a real one's parts.
TEST(each_missing_part_of_the_toolkit_is_named) {
    const char *command = test_text("program=$(command -v halfmark); PATH=/none $program try x "
                                    "--type half --arch %d --toolkit kit",
                                    newest_arch());
    assert_refused(shell("%s", command), 3, "no NVRTC");
    shell("mkdir -p kit/lib; echo > kit/lib/libnvrtc.so.12");
    assert_refused(shell("%s", command), 3, "NVRTC does not load");
    if (shell("rm kit/lib/*; ln -s '%s'/lib/libnvrtc* kit/lib; test -e kit/lib/libnvrtc.so.12",
              source_path(".toolchain"))
            .status)
        skip();
    assert_refused(shell("%s", command), 3, "no cuda_fp16.h");
    shell("ln -s '%s' kit", source_path(".toolchain/targets"));
    assert_refused(shell("%s", command), 3, "cuobjdump");
}

TEST_GROUP("try", cmocka_unit_test(fma_is_scheduled_as_in_the_catalogue),
           cmocka_unit_test(half2_fma_takes_6_cycles_on_sm_75),
           cmocka_unit_test(moves_of_a_scalar_on_sm_61_are_not_taken_for_folded_work),
           cmocka_unit_test(a_wait_on_a_scoreboard_has_no_scheduled_latency),
           cmocka_unit_test(a_long_sequence_has_no_scheduled_latency),
           cmocka_unit_test(what_is_folded_has_no_figure),
           cmocka_unit_test(two_steps_in_one_instruction_are_folded),
           cmocka_unit_test(a_compile_error_is_about_the_users_text),
           cmocka_unit_test(bad_usage_is_refused),
           cmocka_unit_test(each_missing_part_of_the_toolkit_is_named))
