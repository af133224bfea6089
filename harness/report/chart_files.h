// Writes a chart's data table, and the gnuplot script that draws it from that table alone.
#pragma once
#include "harness/report/chart.h"

// `subject` is a struct chart.
void chart_write_table(const void *subject, FILE *out);
void chart_write_script(const void *subject, FILE *out);
