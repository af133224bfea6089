// Fills the chart of benchmarks across drivers.
#pragma once
#include "harness/report/chart.h"

void fill_history(struct chart *chart);
