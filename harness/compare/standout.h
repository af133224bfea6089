// Finds the cards that differ from the others of their model.
#pragma once
#include "harness/compare/history.h"

// Of two cards that differ, neither is the odd one.
enum { LEAST_FLEET_CARDS = 3 };

// `readings` are one benchmark's under the track's `step`. Notes the cards that stand out in the
// track, and returns a copy of the others' readings, whose `at` the caller frees.
struct readings standouts_set_aside(struct history_track *track, size_t step, const char *name,
                                    struct readings readings, struct criteria criteria);
