#include "harness/support/csv.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(struct bytes input) {
    char *text = input.data;
    const char *cells[4];
    for (size_t count; (count = csv_read_row(&text, cells, COUNT_OF(cells)));)
        for (size_t i = 0; i < count && i < COUNT_OF(cells); i++)
            assert(cells[i] + strlen(cells[i]) <= text && text <= input.data + input.size);
}
