// The references of rows/arithmetic.h.
#pragma once
#include "harness/support/float16.h"
#include "micro/reference.h"

#include <math.h>

#define LANE_STEP(name, ...)                                                                       \
    static double name##_lane(__attribute__((unused)) double x, __attribute__((unused)) double a,  \
                              __attribute__((unused)) double b) {                                  \
        return __VA_ARGS__;                                                                        \
    }

// A reference that works lane by lane: its name, its step in x, a and b, then its other members.
#define LANEWISE(name, expression, ...)                                                            \
    LANE_STEP(name, expression)                                                                    \
    static const struct reference name##_reference = {__VA_ARGS__, .lane = name##_lane};

static void undo_sum(double *a, double *b) {
    *a = -*a;
    *b = -*b;
}

static void undo_fma(double *a, double *b) {
    *b = -*b / *a;
    *a = 1 / *a;
}

#define SUM_DATA .x = {0.5, 2}, .a = {0.5, 2}, .undo = undo_sum
#define FMA_DATA .x = {0.5, 2}, .a = {1.1, 1.9}, .b = {-1, 1}, .undo = undo_fma

LANEWISE(add, x + a, "x + a", .operations = 1, SUM_DATA)
LANEWISE(sub, x - a, "x - a", .operations = 1, SUM_DATA)
LANEWISE(mul, x *a, "x * a", .operations = 1, FMA_DATA)
LANEWISE(fma, fma_to_odd(x, a, b), "x * a + b", .operations = 2, FMA_DATA)
LANEWISE(fma_double, fma(x, a, b), "x * a + b", .operations = 2, FMA_DATA)
