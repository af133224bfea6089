#include "harness/compare/level.h"

#include "harness/support/memory.h"
#include "harness/support/statistics.h"
#include "harness/support/text.h"

#include <math.h>
#include <stdlib.h>

bool card_was_shared(json_object *provenance) {
    return fact_number(provenance, "other_processes") > 0;
}

bool run_ended_early(json_object *provenance) {
    return fact(provenance, "complete") && !fact_is_true(provenance, "complete");
}

static int weight(const struct reading *reading) {
    return reading->failed ? 2 : reading->scale != SCALE_NONE;
}

static void note_conditions(struct level *level, const struct reading *reading) {
    const struct reading *typical = &level->typical;
    level->throttled |= reading->throttled;
    level->shared |= card_was_shared(reading->run->provenance);
    level->few_repetitions |= reading->few_repetitions;
    level->several_scales |= reading->scale != typical->scale;
    level->several_cards |= reading->run->card_index != typical->run->card_index;
    level->cards |= UINT64_C(1) << reading->run->card_index % 64;
    level->several_outputs |= !text_equal(fact_text(reading->details, "output_hash"),
                                          fact_text(typical->details, "output_hash"));
}

struct level level_of(struct readings readings) {
    struct level level = {0};
    for (size_t i = 0; i < readings.count; i++)
        if (weight(&readings.at[i]) >= weight(&level.typical))
            level.typical = readings.at[i];
    double *values = allocate(readings.count, sizeof *values),
           *costs = allocate(readings.count, sizeof *costs), clocks = 0, clock_count = 0;
    for (size_t i = 0; i < readings.count; i++) {
        const struct reading *at = &readings.at[i];
        if (at->scale == SCALE_NONE || level.typical.failed)
            continue;
        costs[level.runs] = at->cost;
        values[level.runs++] = at->value;
        // Welford's running mean and sum of squares.
        double distance = log(at->cost) - level.log_cost;
        level.log_cost += distance / (double)level.runs;
        level.squares += distance * (log(at->cost) - level.log_cost);
        level.variance += (at->variance - level.variance) / (double)level.runs;
        clocks += fmax(at->clock_mhz, 0);
        clock_count += at->clock_mhz > 0;
        note_conditions(&level, at);
    }
    level.clock_mhz = clock_count ? clocks / clock_count : NAN;
    level.value = median(values, level.runs);
    level.low = quantile(values, level.runs, 0);
    level.high = quantile(values, level.runs, 1);
    level.least_log_cost = log(quantile(costs, level.runs, 0));
    level.median_log_cost = log(median(costs, level.runs));
    free(values);
    free(costs);
    return level;
}

const char *level_unit(const struct level *level) {
    return fact_text(level->typical.details, "unit");
}

bool level_felt_throttling(const struct level *level) {
    return level->throttled && level->typical.scale != SCALE_CYCLES;
}

bool levels_on_other_cards(const struct level *base, const struct level *next) {
    if (base->several_cards || next->several_cards)
        return !(base->cards & next->cards);
    return base->typical.run->card_index != next->typical.run->card_index;
}
