#include "harness/report/tables.h"

#include "harness/report/chart.h"
#include "harness/report/html.h"
#include "harness/report/listings.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <math.h>
#include <stdlib.h>

// A longer table starts folded.
enum { MOST_OPEN_ROWS = 32, MOST_ROWS = 2000 };

struct column {
    const char *heading, *fact; // a NULL heading ends them
};

struct table {
    const char *title;
    const char *family; // a pattern for the first part of the name
    struct column columns[7];
};

// A benchmark stands in the first table that takes it.
static const struct table tables[] = {
    {"Single shots", "single_shot", {{"Window", "code/opcodes"}}},
    {"Eight halves",
     "half8",
     {{"Load bits", "code/load_bits"},
      {"Instr.", "code/instructions"},
      {"Arithmetic", "code/half_arithmetic"},
      {"Fits the L2", "launch/fits_l2"}}},
    {"Broadcast add", "broadcast", {{"Load bits", "code/load_bits"}, {"Block", "launch/block"}}},
    {"Stencil",
     "stencil",
     {{"Instr.", "code/instructions"},
      {"half2 instr.", "code/half2_instructions"},
      {"Warps an SM", "launch/warps_an_sm"}}},
    {"Latency",
     "latency",
     {{"Scheduled", "code/scheduled_cycles"},
      {"Form", "code/implementation"},
      {"Instr. a step", "code/instructions_a_step"},
      {"Keeper", "keeper"}}},
    {"Throughput",
     "@(throughput|interleaved|chains_warps)",
     {{"Peak", "peak"}, {"Keeper", "keeper"}}},
    {"Launch shapes", "launch_shape", {{"Path", "launch/path"}, {"Load bits", "code/load_bits"}}},
    {"Injective kernels",
     "injective",
     {{"Load bits", "code/load_bits"},
      {"Arithmetic", "code/half_arithmetic"},
      {"Fits the L2", "launch/fits_l2"}}},
    {"Accuracy",
     "accuracy",
     {{"From exact", "accuracy/exact_ulp"},
      {"Share right", "accuracy/correctly_rounded"},
      {"Worst input", "accuracy/worst/input"},
      {"Subnormals", "accuracy/behaviour/subnormals"},
      {"Published bound", "accuracy/bound"},
      {"Within bounds", "accuracy/within_bounds"}}},
    {"Energy",
     "energy",
     {{"W", "energy/watts"}, {"TFLOP/s", "energy/teraflops"}, {"MHz", "energy/clock_mhz"}}},
    {"Driver", "driver", {{0}}},
    {"Other benchmarks", "*", {{0}}},
};

static const char *fact_in_words(struct report *report, json_object *value) {
    const char *words = "";
    if (json_object_is_type(value, json_type_boolean))
        return json_object_get_boolean(value) ? "yes" : "no";
    if (json_object_is_type(value, json_type_double))
        return report_text(report, "%.5g", json_object_get_double(value));
    if (json_object_is_type(value, json_type_object))
        return opcodes_in_words(report, value);
    if (!json_object_is_type(value, json_type_array))
        return value ? report_label(report, fact_words(value), 300) : "–";
    for (size_t i = 0; i < json_object_array_length(value) && i < 16; i++)
        words =
            report_text(report, "%s%s%s", words, i ? ", " : "",
                        report_label(report, fact_words(json_object_array_get_idx(value, i)), 60));
    return *words ? words : "none";
}

static const struct table *table_of(struct report *report, const struct record *record) {
    const char *family = name_part(report, record->name, 0);
    const struct table *table = tables;
    while (table + 1 < tables + COUNT_OF(tables) && !name_matches(table->family, family))
        table++;
    return table;
}

static const char *rate_in_words(struct report *report, const struct card *card,
                                 const struct record *record) {
    double bandwidth = plausible(result_gigabytes_per_second(card->result, record)),
           rate = plausible(result_teraflops(card->result, record));
    if (!isnan(bandwidth))
        return report_text(report, "%s GB/s", report_number(report, bandwidth));
    return isnan(rate) ? NULL : report_text(report, "%s TFLOP/s", report_number(report, rate));
}

struct row {
    const struct card *card;
    const struct record *record;
};

static void write_row(struct report *report, const struct table *table, struct row row, bool rates,
                      FILE *out) {
    const struct record *record = row.record;
    struct point point = point_measured(row.card, record, record_unit(record));
    struct figure figure = point.figure;
    HTML(out, report->card_count > 1 ? "<tr><th>$<th class=\"card\">$" : "<tr><th>$", record->name,
         row.card->label);
    if (isnan(figure.value)) {
        const char *reason = fact_text(record->facts, "reason");
        HTML(out, "<td colspan=\"8\" class=\"none\">$$$\n", point.note ? point.note : "no figure",
             reason ? ": " : "", reason);
        return;
    }
    const char *digits = figure.value >= 999.95 ? "%.0f" : record->sample_count ? "%#.4g" : "%.4g";
    HTML(out, "<td>$ $$", report_text(report, digits, figure.value), record_unit(record),
         point.throttled ? "†" : "");
    if (record->sample_count > 1)
        fprintf(out, " <small>±%.2f%%</small>", 50 * (figure.high - figure.low) / figure.value);
    if (rates)
        HTML(out, "<td>$", rate_in_words(report, row.card, record));
    for (const struct column *column = table->columns; column->heading; column++)
        HTML(out, "<td>$", fact_in_words(report, fact(record->facts, column->fact)));
    fputc('\n', out);
}

static void write_table(struct report *report, const struct table *table, const struct row *rows,
                        size_t count, FILE *out) {
    bool rates = false;
    for (size_t i = 0; i < count && !rates; i++)
        rates = rate_in_words(report, rows[i].card, rows[i].record);
    fprintf(out,
            "<details%s><summary>%s <small>%zu "
            "row%s%s</small></summary><div>\n<table><thead><tr><th>Benchmark%s<td>Figure%s",
            count <= MOST_OPEN_ROWS ? " open" : "", table->title, count, count == 1 ? "" : "s",
            count > MOST_ROWS ? ", too many to list: <code>halfmark show</code> has them all" : "",
            report->card_count > 1 ? "<th>Card" : "", rates ? "<td>Rate" : "");
    for (const struct column *column = table->columns; column->heading; column++)
        HTML(out, "<td>$", column->heading);
    fputs("<tbody>\n", out);
    for (size_t i = 0; i < count && i < MOST_ROWS; i++)
        write_row(report, table, rows[i], rates, out);
    fputs("</table></div></details>\n", out);
}

void write_figure_tables(struct report *report, FILE *out) {
    struct {
        struct row *at;
        size_t count;
    } rows[COUNT_OF(tables)] = {0};
    for (size_t n = 0; n < report->name_count; n++) {
        for (size_t i = 0; i < report->card_count; i++) {
            const struct card *card = &report->cards[i];
            const struct record *record = result_find(card->result, report->names[n]);
            size_t t = record ? (size_t)(table_of(report, record) - tables) : 0;
            if (record)
                *APPEND(rows[t].at, rows[t].count) = (struct row){card, record};
        }
    }
    fputs("<h2 id=\"tables\">Tables</h2>\n<p>Every measured figure: the median, ± half the "
          "interquartile range. † marks a throttled card. Instructions are counted in the code, "
          "not as they ran. A keeper is what a step adds to keep its chain going. Peaks follow "
          "from NVIDIA's tables; scalar half's is taken as half of half2's.</p>\n",
          out);
    for (size_t t = 0; t < COUNT_OF(tables); t++) {
        if (rows[t].count)
            write_table(report, &tables[t], rows[t].at, rows[t].count, out);
        free(rows[t].at);
    }
}

void write_provenance(struct report *report, FILE *out) {
    static const struct column facts[] = {
        {"Date", "date"},
        {"Host", "host_name"},
        {"Architecture", "halfmark/gpu/arch"},
        {"SMs", "halfmark/gpu/sm_count"},
        {"UUID", "halfmark/gpu/uuid"},
        {"VBIOS", "halfmark/gpu/vbios"},
        {"Driver", "halfmark/driver"},
        {"CUDA", "halfmark/toolkit"},
        {"Code", "halfmark/code"},
        {"Compiled for", "halfmark/code_arch"},
        {"Flags", "halfmark/flags"},
        {"Commit", "halfmark/commit"},
        {"ECC", "halfmark/gpu/ecc"},
        {"MIG", "halfmark/gpu/mig"},
        {"Top clock, MHz", "halfmark/gpu/max_clock_mhz"},
        {"Memory, MHz", "halfmark/gpu/memory_clock_mhz"},
        {"Power limit, W", "halfmark/gpu/power_limit_watts"},
        {"Throttled by", "halfmark/throttle_reasons"},
        {"Other processes", "halfmark/other_processes"},
        {"Repetitions", "halfmark/repetitions"},
        {"Filter", "halfmark/selection/filter"},
        {"Wall time, s", "halfmark/wall_seconds"},
    };
    fputs("<h2 id=\"provenance\">Provenance</h2>\n<p>Each card's newest run.</p>\n", out);
    for (size_t c = 0; c < report->card_count; c++) {
        const struct result *result = report->cards[c].result;
        HTML(out, "<section class=\"run\"><h3>$ <small>$</small></h3>\n<dl>\n",
             report_label(report, fact_text(result->provenance, "gpu/name"), 300), result->path);
        for (size_t i = 0; i < COUNT_OF(facts); i++)
            HTML(out, "<dt>$<dd>$\n", facts[i].heading,
                 fact_in_words(report, fact(result->context, facts[i].fact)));
        fputs("</dl></section>\n", out);
    }
}
