// `run --jit` and single_shot on a real driver: a result names the code that really ran.
#include "harness/results/reader.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#define SHOT "single_shot/add/half2"

static struct result *run_shots(const char *environment, const char *arguments) {
    assert_status(
        shell("h=$(command -v halfmark); %s $h run ^single_shot/ --benchmark_repetitions=3 "
              "--force -o r.json %s",
              environment, arguments),
        0);
    struct result *result = result_read("r.json");
    assert_non_null(result);
    return result;
}

TEST(the_driver_compiles_single_shot_unoptimized) {
    struct result *result = run_shots("", "--jit");
    const struct record *record = result_find(result, SHOT);
    assert_string_equal(fact_text(result->provenance, "code"), "jit");
    assert_true(record_figure(record).value >= 15); // at -O0 each instruction stalls for 15 cycles
    if (shell("command -v cuobjdump").status == 0) {
        assert_string_equal(fact_text(record->facts, "code/verdict"), "ok");
        assert_true(fact_number(record->facts, "code/opcodes/MOV") > 0);
    }
    result_free(result);
}

TEST(forcing_the_jit_does_not_replace_native_code) {
    struct result *plain = run_shots("", ""), *forced = run_shots("CUDA_FORCE_PTX_JIT=1", "");
    assert_string_equal(fact_text(forced->provenance, "code"),
                        fact_text(plain->provenance, "code"));
    assert_near(record_figure(result_find(forced, SHOT)).value,
                record_figure(result_find(plain, SHOT)).value, 0.5);
    result_free(plain);
    result_free(forced);
}

GPU_TEST_GROUP("jit", cmocka_unit_test(the_driver_compiles_single_shot_unoptimized),
               cmocka_unit_test(forcing_the_jit_does_not_replace_native_code))
