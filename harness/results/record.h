// One benchmark's part of a result, and the figures that derive from it.
#pragma once
#include "harness/results/facts.h"

#include <stddef.h>

#define UNIT_CYCLES "cycles"
#define UNIT_RESULTS_PER_CLOCK "results/clk/SM"
#define UNIT_MICROSECONDS "us"

// One repetition. Times are for one unit: an operation (latency), a result on one SM (throughput)
// or a launch. What was not measured is NAN.
struct sample {
    double seconds;
    double cycles;
    double clock_mhz; // the SM clock that it ran at
    bool throttled;   // the driver was holding the clock down
};

enum outcome {
    OUTCOME_OK,
    OUTCOME_FAILED,  // its check, its audit or the GPU failed: it has no figure
    OUTCOME_SKIPPED, // the card or driver cannot run it, or the run ended first
};

extern const char *const outcome_names[3];

// In the reason for a skip that no other run on that card and driver would avoid.
#define NEEDS_OTHER_CARD "needs sm_"
#define NEEDS_NEWER_API "needs a driver for CUDA"
#define NEEDS_NEWER_PTX ", for PTX "

struct record {
    char *name;
    enum outcome outcome;
    json_object *facts; // "unit", "reason", "work", "launch", "check", "code" and the method's own
    struct sample *samples;
    size_t sample_count;
};

// A median and its quartiles, low <= value <= high. All NAN where there is no valid figure.
struct figure {
    double value, low, high;
};

const char *record_unit(const struct record *record);

// In the record's unit. A figure that is no timing is the fact "value".
struct figure record_figure(const struct record *record);

// Medians over the repetitions.
double record_seconds(const struct record *record);
double record_clock_mhz(const struct record *record);

bool record_throttled(const struct record *record);

// A warm benchmark whose figure is, on this card, partly or wholly one of DRAM.
bool record_outgrows_l2(const struct record *record);

// A chain's figure that pays for its keeper too.
bool record_includes_keeper(const struct record *record);

// Ends the benchmark with no figure, unless it has already ended.
void record_end(struct record *record, enum outcome outcome, const char *reason);
