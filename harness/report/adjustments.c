#include "harness/report/adjustments.h"

#include "harness/results/published.h"
#include "harness/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// For a logarithmic axis.
static double positive(double value) {
    return value > 0 ? plausible(value) : NAN;
}

// A guide line for the point's panel, in its card's colour if the series are cards.
static void add_guide(struct chart *chart, const struct point *point, enum role role, double value,
                      const char *unit) {
    struct point guide = {
        .panel = point->panel, .role = role, .figure = exactly(value), .unit = unit};
    if (role == ROLE_EDGE)
        guide.x = value, guide.figure = exactly(NAN);
    if (point->card && chart->report->card_count > 1)
        guide.series = point->series;
    for (const struct point *known = chart->points; known < chart->points + chart->point_count;
         known++)
        if (known->role == role && text_equal(known->panel, guide.panel) &&
            known->series == guide.series)
            return;
    if (!isnan(value))
        chart_add(chart, guide);
}

void mark_steps(struct chart *chart, const struct record *record, struct point *point) {
    if (text_equal(fact_text(record->facts, "code/implementation"), "sequence"))
        point->role = ROLE_SHADED;
    point->with_keeper = record_includes_keeper(record);
    if (point->with_keeper)
        chart_note(chart, "‡ Includes a negation, addition or XOR that keeps the chain going.");
}

void beside_interleaved(struct chart *chart, const struct record *record, struct point *point) {
    (void)record;
    bool any = false;
    for (size_t i = 0; i < chart->report->card_count; i++)
        any |= card_record(&chart->report->cards[i], "interleaved/*/*") != NULL;
    point->x = any ? point->x : NAN;
}

// A warm copy that is too big for the card's L2 is no figure for it.
void only_from_l2(struct chart *chart, const struct record *record, struct point *point) {
    (void)chart;
    if (record_outgrows_l2(record)) {
        point->figure = exactly(NAN);
        point->note = "outgrows the L2";
    }
}

void against_bus(struct chart *chart, const struct record *record, struct point *point) {
    (void)chart;
    if (text_ends_with(record->name, "/dram"))
        point->limit = card_bus_rate(point->card);
}

void with_time(struct chart *chart, const struct record *record, struct point *point) {
    against_bus(chart, record, point);
    if (!isnan(point->figure.value))
        point->note = report_text(chart->report, "%s µs",
                                  report_number(chart->report, record_figure(record).value));
}

void with_load_width(struct chart *chart, const struct record *record, struct point *point) {
    double bits = plausible(fact_number(record->facts, "code/load_bits"));
    against_bus(chart, record, point);
    if (!point->note && bits > 0 && !isnan(point->figure.value))
        point->note = report_text(chart->report, "%g-bit loads", bits);
}

// The name ends in CHAINSxWARPS.
void by_warps(struct chart *chart, const struct record *record, struct point *point) {
    struct shape shape;
    point->x = NAN;
    if (!shape_parse(strrchr(record->name, '/') + 1, &shape) || shape.rank != 2)
        return;
    point->x = (double)shape.size[1];
    point_vary(chart, point,
               report_text(chart->report, "%g chain%s", (double)shape.size[0],
                           shape.size[0] == 1 ? "" : "s"));
}

void by_bytes(struct chart *chart, const struct record *record, struct point *point) {
    point->x = positive(fact_number(record->facts, "work/bytes"));
    add_guide(chart, point, ROLE_LEVEL, card_bus_rate(point->card), "GB/s");
    add_guide(chart, point, ROLE_EDGE,
              positive(fact_number(point->card->result->provenance, "gpu/l2_bytes")), "bytes");
}

void by_intensity(struct chart *chart, const struct record *record, struct point *point) {
    point->x = positive(fact_number(record->facts, "work/operations") /
                        fact_number(record->facts, "work/bytes"));
    if (!card_record(point->card, "roofline/*/*/*/dram")) // a kernel needs a roof to stand under
        point->x = NAN;
    else if (chart->report->card_count <= 4) // more would bury the roofs
        add_guide(chart, point, ROLE_SLOPE, card_bus_rate(point->card) / 1000, "TB/s");
}

bool fell_back(const struct record *record) {
    return text_equal(fact_text(record->facts, "launch/path"), "scalar");
}

void against_best_shape(struct chart *chart, const struct record *record, struct point *point) {
    const struct result *result = point->card->result;
    const char *rivals = report_text(chart->report, "launch_shape/%s/width4/*/%s/dram",
                                     name_part(chart->report, record->name, 1),
                                     name_part(chart->report, record->name, 4));
    double best = NAN;
    for (size_t i = 0; i < result->record_count; i++)
        if (name_matches(rivals, result->records[i]->name))
            best = fmin(best,
                        point_measured(point->card, result->records[i], point->unit).figure.value);
    struct figure time = point->figure;
    point->figure = (struct figure){positive(time.value / best), positive(time.low / best),
                                    positive(time.high / best)};
    point->unit = "ratio";
    point->role = fell_back(record) ? ROLE_SHADED : ROLE_BAR;
}

// A published time's op is "OP SHAPE BLOCKSxTHREADS", and its type says which path it took.
void fill_published_shapes(struct chart *chart) {
    const struct published_row *row, *rival;
    size_t measured = chart->point_count;
    for (size_t i = 0; measured && (row = published_at(i)); i++) {
        if (!text_equal(row->metric, "time"))
            continue;
        int op_length = (int)strcspn(row->op, " ");
        double best = row->value;
        for (size_t j = 0; (rival = published_at(j)); j++)
            if (text_equal(rival->metric, "time") && !strncmp(rival->op, row->op, op_length + 1))
                best = fmin(best, rival->value);
        chart_add(chart,
                  (struct point){.panel = report_text(chart->report, "Width 4 on a %s", row->card),
                                 .group = report_text(chart->report, "%.*s", op_length, row->op),
                                 .row = strrchr(row->op, ' ') + 1,
                                 .role = text_equal(row->type, "half2") ? ROLE_BAR : ROLE_SHADED,
                                 .evidence = EVIDENCE_PUBLISHED,
                                 .figure = exactly(row->value / best),
                                 .unit = "ratio",
                                 .arch = row->arch});
        chart_note(chart, report_text(chart->report, "Source: %s.", row->source));
    }
}

void by_binade(struct chart *chart, const struct record *record, struct point *point) {
    json_object *errors = fact(record->facts, "accuracy/binades/exact_ulp");
    double first = fact_number(record->facts, "accuracy/binades/first_exponent");
    point->x = NAN;
    if (record->outcome != OUTCOME_OK || !json_object_is_type(errors, json_type_array) ||
        !(fabs(first) < 1000) || json_object_array_length(errors) > 1000)
        return;
    if (chart->report->card_count > 1)
        chart_note(chart, "Cards with the same errors share a curve.");
    struct point each = *point;
    for (size_t i = 0; i < json_object_array_length(errors); i++) {
        json_object *error = json_object_array_get_idx(errors, i);
        each.x = first + (double)i;
        each.figure = exactly(plausible(json_object_get_double(error)));
        if (error && !isnan(each.figure.value))
            chart_add(chart, each);
    }
    add_guide(chart, &(struct point){.panel = point->panel}, ROLE_LEVEL, 0.5, "ulp");
}

// The point is a throughput; its x is the error of the same function.
void by_error(struct chart *chart, const struct record *record, struct point *point) {
    const struct record *accuracy =
        card_record(point->card, "accuracy%s", strchr(record->name, '/'));
    point->x = NAN;
    if (accuracy && accuracy->outcome == OUTCOME_OK && !isnan(point->figure.value))
        point->x = positive(fact_number(accuracy->facts, "accuracy/exact_ulp"));
    if (point->x > 0.51)
        point->row = report_text(chart->report, "%s (%s)", point->row,
                                 report_number(chart->report, point->x));
}
