#include "harness/compare/formats.h"
#include "harness/compare/wording.h"
#include "harness/support/escape.h"

#include <math.h>
#include <string.h>

enum { WIDEST_NAME = 80, WIDEST_UNIT = 16 };

struct widths {
    int name, unit;
};

static void write_row(FILE *out, const struct comparison_row *row, struct widths widths) {
    struct phrase change = change_phrase(&row->change);
    fprintf(out, "%-9s  ", change_names[row->change.kind]);
    write_terminal_text(out, row->name, widths.name);
    fprintf(out, " %9s %9s ", figure_phrase(row->base.value).text,
            figure_phrase(row->next.value).text);
    write_terminal_text(out, row->unit, widths.unit);
    // The ± is two bytes and one column.
    fprintf(out, " %*s%s", *change.text ? 17 : 16, change.text, *row->cause ? "  " : "");
    write_terminal_line(out, row->cause);
}

void write_comparison_text(FILE *out, const struct comparison *comparison, bool all) {
    const struct comparison_row *end = comparison->rows + comparison->row_count;
    struct widths widths = {(int)strlen("benchmark"), 0};
    size_t listed = 0;
    for (const struct comparison_row *row = comparison->rows; row < end; row++) {
        if (!row_is_listed(comparison, row, all))
            continue;
        listed++;
        widths.name = (int)fmax(widths.name, (double)strnlen(row->name, WIDEST_NAME));
        widths.unit = (int)fmax(widths.unit, (double)strnlen(row->unit, WIDEST_UNIT));
    }
    write_heading(out, comparison, write_terminal_line);
    if (listed)
        fprintf(out, "\n%-9s  %-*s %9s %9s %*s %16s  cause\n", "verdict", widths.name, "benchmark",
                "base", "new", widths.unit, "", "change");
    for (const struct comparison_row *row = comparison->rows; row < end; row++)
        if (row_is_listed(comparison, row, all))
            write_row(out, row, widths);
    fputc('\n', out);
    write_tally(out, comparison, write_terminal_line);
    if (listed < comparison->row_count)
        fprintf(out, "--all lists the %zu that are not shown.\n", comparison->row_count - listed);
    write_terminal_line(out, comparison->conclusion);
}
