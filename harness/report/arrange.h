// Puts a chart's points in drawing order, and gives them their places, labels and footnotes.
#pragma once
#include "harness/report/chart.h"

void chart_arrange(struct chart *chart);
