#include "harness/results/reader.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <string.h>

TEST(energy_agrees_with_the_throughput_and_the_power_limit) {
    struct program_run run =
        shell("halfmark run --full '^(throughput/fma/half2|energy/fma/half2/zeros)$' -o r.json");
    assert_status(run, 0);
    if (strstr(run.out, "energy counter"))
        skip();
    struct result *result = result_read("r.json");
    const struct record *throughput = result_find(result, "throughput/fma/half2");
    json_object *facts = result_find(result, "energy/fma/half2/zeros")->facts;
    double watts = fact_number(facts, "energy/watts"),
           rate = fact_number(facts, "energy/teraflops");
    // Clocks differ under sustained load, so rates are compared for each clock.
    double a_clock = result_teraflops(result, throughput) / record_clock_mhz(throughput);
    assert_near(rate / fact_number(facts, "energy/clock_mhz"), a_clock, 0.03 * a_clock);
    assert_near(fact_number(facts, "value") * rate, watts, 1e-3);
    assert_true(watts > 1);
    assert_false(watts > 1.2 * fact_number(result->provenance, "gpu/power_limit_watts"));
    result_free(result);
}

GPU_TEST_GROUP("energy", cmocka_unit_test(energy_agrees_with_the_throughput_and_the_power_limit))
