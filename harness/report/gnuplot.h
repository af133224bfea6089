// Draws charts by running their scripts, all at once.
#pragma once
#include "harness/report/chart.h"

// `folder` holds the scripts and tables of the charts that are not empty.
enum status gnuplot_draw(const char *folder, const struct chart *charts, size_t count);
