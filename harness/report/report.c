#include "harness/report/report.h"

#include "harness/report/cards.h"
#include "harness/results/reader.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static enum status take_result(struct result *result, void *context) {
    struct report *report = context;
    if (!result->provenance) {
        notice("%s is a plain Google Benchmark file, and names no card: left out", result->path);
        result_free(result);
        return STATUS_OK;
    }
    size_t known = report->ledger.run_count;
    if (ledger_add(&report->ledger, result)->index < known) { // a copy
        result_free(result);
        return STATUS_OK;
    }
    return cards_add(report, result);
}

static enum status read_built_in(struct report *report) {
    enum status status = STATUS_OK;
    for (size_t i = 0; asset_name(i) && status == STATUS_OK; i++) {
        if (!name_matches("data/*.json", asset_name(i)))
            continue;
        struct bytes text = asset_read("%s", asset_name(i));
        struct result *result = result_parse(asset_name(i), text);
        free(text.data);
        status = result ? take_result(result, report) : STATUS_BAD_INPUT;
    }
    return status;
}

static void list_if_run(struct report *report, const char *name) {
    bool run = false;
    for (size_t i = 0; i < report->card_count; i++)
        run |= result_find(report->cards[i].result, name) != NULL;
    if (run)
        *APPEND(report->names, report->name_count) = name;
}

static void list_names(struct report *report) {
    for (size_t i = 0; i < report->catalogue.count; i++)
        list_if_run(report, report->catalogue.benchmarks[i].name);
    for (size_t i = 0; i < report->ledger.entry_count; i++)
        if (!catalogue_find(&report->catalogue, report->ledger.entries[i]->name))
            list_if_run(report, report->ledger.entries[i]->name);
}

enum status report_read(struct report *report, int path_count, char *const paths[]) {
    *report = (struct report){0};
    enum status status = catalogue_select(&report->catalogue, &(struct selection){.full = true});
    if (status == STATUS_OK && !path_count)
        status = read_built_in(report);
    for (int i = 0; i < path_count && status == STATUS_OK; i++)
        status = results_visit(paths[i], take_result, report);
    if (status == STATUS_OK && path_count && !report->card_count)
        return fail_with(STATUS_BAD_INPUT, "nothing to draw: name a result of `halfmark run`");
    cards_name(report);
    list_names(report);
    return status;
}

void report_free(struct report *report) {
    for (size_t i = 0; i < report->card_count; i++)
        result_free(report->cards[i].result);
    free(report->names);
    ledger_free(&report->ledger);
    machine_code_free(report->code);
    catalogue_free(&report->catalogue);
}

const char *report_label(struct report *report, const char *text, size_t most) {
    text = text && *text ? text : "unknown";
    int size = 0;
    for (size_t characters = 0; text[size]; size++)
        if ((text[size] & 0xc0) != 0x80 && characters++ == most)
            break;
    return text_make_printable(
        (char *)report_text(report, "%.*s%s", size, text, text[size] ? "…" : ""));
}

const char *report_number(struct report *report, double value) {
    double size = fabs(value);
    if (size < 0.9995)
        return report_text(report, size ? "%#.3g" : "0", value);
    return report_text(report, "%.*f", (size < 99.95) + (size < 9.995), value);
}

bool report_audit(struct report *report, const char *name, int arch, struct audit *audit) {
    *audit = (struct audit){0};
    const struct benchmark *benchmark = catalogue_find(&report->catalogue, name);
    if (!benchmark || !benchmark->module)
        return false;
    if (!report->code || report->code->arch != arch ||
        !text_equal(report->code_module, benchmark->module)) {
        machine_code_free(report->code);
        report->code = machine_code_built_in(benchmark->module, arch);
        report->code_module = benchmark->module;
    }
    if (report->code)
        audit_benchmark(benchmark, report->code, audit);
    return report->code;
}

bool name_matches(const char *pattern, const char *name) {
    // Extended patterns take time and stack that grow steeply with the name's length.
    enum { LONGEST_NAME = 160 };
    return strnlen(name, LONGEST_NAME) < LONGEST_NAME &&
           fnmatch(pattern, name, FNM_PATHNAME | FNM_EXTMATCH) == 0;
}

const struct record *card_record(const struct card *card, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *wanted = text_vformat(pattern, arguments);
    va_end(arguments);
    const struct record *found = result_find(card->result, wanted);
    for (size_t i = 0; i < card->result->record_count && !found; i++)
        if (name_matches(wanted, card->result->records[i]->name))
            found = card->result->records[i];
    free(wanted);
    return found;
}

size_t card_lacks(const struct report *report, const struct card *card, const char *pattern) {
    size_t count = 0;
    for (size_t i = 0; i < report->catalogue.count; i++) {
        const struct benchmark *benchmark = &report->catalogue.benchmarks[i];
        count += !benchmark->full_only && !result_find(card->result, benchmark->name) &&
                 (!pattern || name_matches(pattern, benchmark->name));
    }
    return count;
}

double card_bus_rate(const struct card *card) {
    double rate = fact_number(card->result->provenance, "gpu/bus_bytes_per_second") * 1e-9;
    return rate > 0 ? plausible(rate) : NAN;
}

double plausible(double value) {
    return value == 0 || (value >= 1e-9 && value <= 1e13) ? value : NAN;
}
