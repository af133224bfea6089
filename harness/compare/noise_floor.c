#include "harness/compare/noise_floor.h"

#include "harness/support/asset.h"
#include "harness/support/csv.h"
#include "harness/support/memory.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

enum column {
    PATTERN,
    PROCESS_PERCENT,
    PROCESS_MICROSECONDS,
    CARD_PERCENT,
    OFF_CLOCK_SHARE,
    COLUMN_COUNT
};

// Read once. The first row that matches counts, and the last matches every name.
static char *table_text;
static struct row { const char *cells[COLUMN_COUNT]; } * rows;
static size_t row_count;

static void read_table(void) {
    char *rest = table_text = asset_read("data/noise_floors.csv").data;
    struct row row;
    csv_read_row(&rest, row.cells, COLUMN_COUNT);
    while (csv_read_row(&rest, row.cells, COLUMN_COUNT) >= COLUMN_COUNT)
        *APPEND(rows, row_count) = row;
}

static const struct row *row_for(const char *name) {
    if (!table_text)
        read_table();
    const struct row *row = rows;
    while (row < rows + row_count - 1 && fnmatch(row->cells[PATTERN], name, 0) != 0)
        row++;
    return row;
}

double off_clock_share(const char *name) {
    return strtod(row_for(name)->cells[OFF_CLOCK_SHARE], NULL);
}

struct noise_floor noise_floor_of(const char *name, double seconds) {
    const struct row *row = row_for(name);
    double jitter = strtod(row->cells[PROCESS_MICROSECONDS], NULL) * 1e-6 / seconds;
    return (struct noise_floor){
        hypot(strtod(row->cells[PROCESS_PERCENT], NULL) / 100, isnan(jitter) ? 0 : jitter),
        strtod(row->cells[CARD_PERCENT], NULL) / 100};
}
