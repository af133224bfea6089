// Results as text for a terminal.
#pragma once
#include "harness/results/result.h"

#include <stdio.h>

// The card, the driver, and anything that bears on all figures.
void summary_print_heading(FILE *out, const struct result *result);

// One benchmark's figure, spread and rates, or why it has none.
void summary_print_record(FILE *out, const struct result *result, const struct record *record,
                          int name_width);

// One screen: the heading, the main figures, and counts.
void summary_print(FILE *out, const struct result *result);
