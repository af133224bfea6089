// A made-up card with enough benchmarks for every chart and answer of a report.
#pragma once
#include "harness/report/chart.h"
#include "tests/support/made_up_run.h"

#define STENCIL(variant) "stencil/" variant "/80x80x32x96/dram"

// A memory benchmark that moves 100 MB, on a bus of 2000 GB/s.
struct record *made_up_kernel(struct result *result, const char *name, double microseconds);

// An sm_75 card under driver 1.0.
struct result *made_up_card(const char *name);

// Reads one file or folder, in place of the last report made. It lives until the next call.
struct report *report_of(const char *path);

// The same for a chart of that report.
const struct chart *chart_of(struct report *report, const char *name);

// The first point with those labels, of which NULL matches any. It must exist.
const struct point *point_at(const struct chart *chart, const char *panel, const char *group,
                             const char *row);
