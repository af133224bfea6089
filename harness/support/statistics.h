// Order statistics.
#pragma once
#include <stddef.h>

void sort_ascending(double *values, size_t count);

// Sorts `values`, and interpolates between neighbours. NAN if there are none.
double quantile(double *values, size_t count, double fraction);

// The standard deviation of normal data, from their median distance from `centre`, so that a few
// odd values do not move it. Overwrites `values`.
double robust_deviation(double *values, size_t count, double centre);

static inline double median(double *values, size_t count) {
    return quantile(values, count, 0.5);
}
