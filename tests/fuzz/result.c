#include "harness/results/reader.h"
#include "harness/results/summary.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(struct bytes input) {
    struct result *result = result_parse("input", input);
    if (!result)
        return;
    for (size_t i = 0; i < result->record_count; i++) {
        struct figure figure = record_figure(result->records[i]);
        assert(!(figure.low > figure.value) && !(figure.value > figure.high));
    }
    summary_print(stdout, result);
    result_free(result);
}
