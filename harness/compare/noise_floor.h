// How much a benchmark varies when nothing has changed, from the table data/noise_floors.csv.
#pragma once

// Standard deviations, as fractions of the figure.
struct noise_floor {
    double process; // from one run to the next on one card; 0 where the figure is exact
    double card;    // from one card to another of its model
};

// `seconds` is how long the benchmark takes, since a fixed jitter weighs more on a short one; NAN
// where its figure is no time.
struct noise_floor noise_floor_of(const char *name, double seconds);

// The share of a clock-counted benchmark's cycles that pass in the L2, which has a clock of its
// own. That share grows with the SM's clock though nothing has become slower.
double off_clock_share(const char *name);
