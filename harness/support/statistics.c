#include "harness/support/statistics.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_ascending(double *values, size_t count) {
    if (count)
        qsort(values, count, sizeof *values, ascending);
}

double quantile(double *values, size_t count, double fraction) {
    if (!count)
        return NAN;
    sort_ascending(values, count);
    double position = fraction * (double)(count - 1);
    double below = values[(size_t)floor(position)], above = values[(size_t)ceil(position)];
    return below + (above - below) * (position - floor(position));
}

double robust_deviation(double *values, size_t count, double centre) {
    static const double deviations_per_median_distance = 1.4826;
    for (size_t i = 0; i < count; i++)
        values[i] = fmax(fabs(values[i] - centre), 0); // equal infinities are no distance apart
    return deviations_per_median_distance * median(values, count);
}
