#include "harness/compare/formats.h"
#include "harness/compare/wording.h"
#include "harness/support/escape.h"

static void write_line(FILE *out, const char *line) {
    write_markup_text(out, line);
    fputc('\n', out);
}

// The element that marks a row; NULL for one that passes.
static const char *mark_of(const struct comparison_row *row) {
    enum change_kind kind = row->change.kind;
    if (change_is_regression(kind))
        return "failure";
    return kind == CHANGE_UNDECIDED || kind == CHANGE_NEW || kind == CHANGE_SKIPPED ? "skipped"
                                                                                    : NULL;
}

static void write_message(FILE *out, const struct comparison_row *row) {
    struct phrase change = change_phrase(&row->change);
    fprintf(out, "%s%s%s%s", change_names[row->change.kind], *change.text ? " " : "", change.text,
            *row->cause ? ": " : "");
    write_markup_text(out, row->cause);
}

static void write_case(FILE *out, const struct comparison_row *row) {
    fputs("<testcase classname=\"halfmark\" name=\"", out);
    write_markup_text(out, row->name);
    const char *mark = mark_of(row);
    if (mark)
        fprintf(out, "\"><%s message=\"", mark);
    else
        fputs("\"><system-out>", out);
    write_message(out, row);
    fputs(mark ? "\"/></testcase>\n" : "</system-out></testcase>\n", out);
}

// A server that reads only the cases must not take an undecided comparison for a pass.
static void write_overall_case(FILE *out, const struct comparison *comparison) {
    fputs("<testcase classname=\"halfmark\" name=\"overall\">", out);
    if (comparison->status != STATUS_OK) {
        fprintf(out, "<%s message=\"", comparison->status == STATUS_FAILED ? "failure" : "error");
        write_markup_text(out, comparison->conclusion);
        fputs("\"/>", out);
    }
    fputs("<system-out>", out);
    write_heading(out, comparison, write_line);
    write_tally(out, comparison, write_line);
    write_line(out, comparison->conclusion);
    fputs("</system-out></testcase>\n", out);
}

void write_comparison_junit(FILE *out, const struct comparison *comparison, bool all) {
    (void)all;
    size_t failures = comparison->status == STATUS_FAILED, skipped = 0;
    for (size_t i = 0; i < comparison->row_count; i++) {
        bool fails = change_is_regression(comparison->rows[i].change.kind);
        failures += fails;
        skipped += !fails && mark_of(&comparison->rows[i]);
    }
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"halfmark\" "
        "tests=\"%zu\" failures=\"%zu\" errors=\"%d\" skipped=\"%zu\">\n",
        comparison->row_count + 1, failures, comparison->status == STATUS_UNDECIDED, skipped);
    write_overall_case(out, comparison);
    for (size_t i = 0; i < comparison->row_count; i++)
        write_case(out, &comparison->rows[i]);
    fputs("</testsuite>\n</testsuites>\n", out);
}
