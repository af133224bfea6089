// Fills the charts that set measured, scheduled and published figures side by side.
#pragma once
#include "harness/report/chart.h"

// The architectures that are shown whatever was built or measured.
extern const int featured_archs[3];

void fill_arch_latency(struct chart *chart);
void fill_arch_throughput(struct chart *chart);
void fill_arch_ratio(struct chart *chart);
void fill_single_shot(struct chart *chart);
