#include "harness/results/reader.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static double printed_figure(const char *output, const char *name) {
    assert_contains(output, name);
    return strtod(strstr(output, name) + strlen(name), NULL);
}

TEST(fma_gives_the_catalogues_figures) {
    struct program_run run = shell("halfmark try '__hfma2(x, a, b)' --type half2");
    if (strstr(run.err, "no NVRTC"))
        skip();
    assert_status(run, 0);
    assert_status(shell("halfmark run '^(latency|throughput)/fma/half2$' -o r.json"), 0);
    struct result *result = result_read("r.json");
    double latency = record_figure(result_find(result, "latency/fma/half2")).value,
           throughput = record_figure(result_find(result, "throughput/fma/half2")).value;
    result_free(result);
    assert_near(printed_figure(run.out, "latency/try/half2"), latency, 0.01 * latency);
    assert_near(printed_figure(run.out, "throughput/try/half2"), throughput, 0.01 * throughput);
}

GPU_TEST_GROUP("try", cmocka_unit_test(fma_gives_the_catalogues_figures))
