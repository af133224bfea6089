// What particular charts need of a point beyond a benchmark's figure: see struct view.
#pragma once
#include "harness/report/chart.h"

adjustment mark_steps, beside_interleaved, only_from_l2, against_bus, with_time, with_load_width,
    by_warps, by_bytes, by_intensity, against_best_shape, by_binade, by_error;

// Add what is no benchmark's figure.
void fill_published_shapes(struct chart *chart);

// Whether a launch_shape benchmark's kernel took its scalar path.
bool fell_back(const struct record *record);
