// One benchmark's readings, card by card.
#pragma once
#include "harness/compare/level.h"

struct card_level {
    const char *card;
    struct level level;
};

// In order of the cards' names. The caller frees `at`.
struct card_levels {
    struct card_level *at;
    size_t count;
};

struct card_levels card_levels_of(struct readings readings);

// NULL if that card has no reading.
const struct level *card_levels_find(struct card_levels levels, const char *card);
