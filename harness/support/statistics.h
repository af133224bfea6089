// Order statistics.
#pragma once
#include <stddef.h>

void sort_ascending(double *values, size_t count);

// Sorts `values`, and interpolates between neighbours. NAN if there are none.
double quantile(double *values, size_t count, double fraction);

static inline double median(double *values, size_t count) {
    return quantile(values, count, 0.5);
}
