#include "harness/report/chart.h"

#include "harness/report/arrange.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PANELS = 24, MOST_SERIES = MOST_CARDS, MOST_ROWS = 64, MOST_POINTS = 40000 };

size_t texts_place(struct texts *texts, const char *text, size_t most) {
    for (size_t i = 0; i < texts->count; i++)
        if (text_equal(texts->at[i], text))
            return i + 1;
    if (texts->count >= most)
        return 0;
    *APPEND(texts->at, texts->count) = text;
    return texts->count;
}

static size_t row_of(struct chart *chart, const struct point *point) {
    for (size_t i = 0; i < chart->rows.count; i++)
        if (text_equal(chart->rows.at[i], point->row) &&
            text_equal(chart->groups.at[i], point->group))
            return i + 1;
    if (chart->rows.count == MOST_ROWS)
        return 0;
    *APPEND(chart->groups.at, chart->groups.count) = point->group;
    *APPEND(chart->rows.at, chart->rows.count) = point->row;
    return chart->rows.count;
}

void chart_note(struct chart *chart, const char *note) {
    texts_place(&chart->notes, note, SIZE_MAX);
}

void chart_add(struct chart *chart, struct point point) {
    point.order = chart->point_count;
    point.panel_index = texts_place(&chart->panels, point.panel, MOST_PANELS);
    point.series_index = point.series ? texts_place(&chart->series, point.series, MOST_SERIES) : 0;
    point.row_index = point.row ? row_of(chart, &point) : 0;
    if (!point.panel_index || (point.series && !point.series_index) ||
        (point.row && !point.row_index) || chart->point_count == MOST_POINTS)
        chart_note(chart, "Some figures did not fit, and are left out.");
    else
        *APPEND(chart->points, chart->point_count) = point;
}

static struct figure figure_in(const struct card *card, const struct record *record,
                               const char *unit) {
    struct figure own = record_figure(record);
    if (text_equal(unit, record_unit(record)))
        return own;
    double rate = NAN;
    if (text_equal(record_unit(record), UNIT_MICROSECONDS) && text_equal(unit, "GB/s"))
        rate = result_gigabytes_per_second(card->result, record);
    if (text_equal(record_unit(record), UNIT_MICROSECONDS) && text_equal(unit, "TFLOP/s"))
        rate = result_teraflops(card->result, record);
    return (struct figure){rate, rate * own.value / own.high, rate * own.value / own.low};
}

struct point point_measured(const struct card *card, const struct record *record,
                            const char *unit) {
    struct point point = {.figure = exactly(NAN), .unit = unit, .arch = card->arch, .card = card};
    point.note = "not run";
    if (!record)
        return point;
    point.name = record->name;
    point.note = record->outcome == OUTCOME_OK ? NULL : outcome_names[record->outcome];
    point.throttled = record_throttled(record);
    struct figure figure = figure_in(card, record, unit);
    if (!isnan(plausible(figure.low) + plausible(figure.high)))
        point.figure = figure;
    return point;
}

void point_vary(struct chart *chart, struct point *point, const char *variant) {
    if (chart->report->card_count == 1)
        point->series = variant;
    else if (point->panel)
        point->panel = report_text(chart->report, "%s, %s", point->panel, variant);
    else
        point->panel = variant;
}

const char *name_part(struct report *report, const char *name, int index) {
    for (; index && strchr(name, '/'); index--)
        name = strchr(name, '/') + 1;
    return report_label(report, report_text(report, "%.*s", (int)strcspn(name, "/"), name), 24);
}

static const char *expand(struct report *report, const char *template, const char *name) {
    const char *dollar = template ? strchr(template, '$') : NULL;
    if (!dollar)
        return template;
    return report_text(report, "%.*s%s%s", (int)(dollar - template), template,
                       name_part(report, name, dollar[1] - '0'), expand(report, dollar + 2, name));
}

static void add_viewed(struct chart *chart, const struct view *view, const struct card *card,
                       const char *name) {
    struct report *report = chart->report;
    const struct record *record = result_find(card->result, name);
    if (!record && view->role != ROLE_BAR)
        return;
    struct point point = point_measured(card, record, view->unit);
    if (view->fact && record && record->outcome == OUTCOME_OK)
        point.figure = exactly(plausible(fact_number(record->facts, view->fact)));
    point.name = name;
    point.role = view->role;
    point.panel = expand(report, view->panel, name);
    point.group = expand(report, view->group, name);
    point.row = expand(report, view->row, name);
    point.series = card->legend;
    if (view->variant)
        point_vary(chart, &point, expand(report, view->variant, name));
    if (view->adjust && record)
        view->adjust(chart, record, &point);
    if (!isnan(point.x))
        chart_add(chart, point);
}

// Each name gets a point for every card, so that what one lacks is marked.
static void add_view(struct chart *chart, const struct view *view) {
    const struct report *report = chart->report;
    for (size_t n = 0; n < report->name_count; n++)
        if (name_matches(view->pattern, report->names[n]))
            for (size_t i = 0; i < report->card_count; i++)
                add_viewed(chart, view, &report->cards[i], report->names[n]);
}

struct chart chart_make(struct report *report, const struct chart_kind *kind) {
    struct chart chart = {.kind = kind, .report = report};
    // A card keeps its colour from chart to chart.
    if (kind->views[0].pattern && report->card_count > 1)
        for (size_t i = 0; i < report->card_count; i++)
            texts_place(&chart.series, report->cards[i].legend, MOST_SERIES);
    for (const struct view *view = kind->views; view->pattern; view++)
        add_view(&chart, view);
    if (kind->fill)
        kind->fill(&chart);
    chart_arrange(&chart);
    return chart;
}

void chart_free(struct chart *chart) {
    free(chart->points);
    free(chart->panels.at);
    free(chart->series.at);
    free(chart->groups.at);
    free(chart->rows.at);
    free(chart->notes.at);
}
