// The words that a comparison's formats share. Text from the files is not yet escaped.
#pragma once
#include "harness/compare/comparison.h"

#include <stdio.h>

struct phrase {
    char text[64];
};

// Each is empty where there is no such number.
struct phrase figure_phrase(double value);
struct phrase change_phrase(const struct change *change); // "+2.03% ±0.41%"

typedef void line_writer(FILE *out, const char *line);

line_writer write_terminal_line;

void say(FILE *out, line_writer *write_line, const char *format, ...) PRINTF_LIKE(3);

// The sides, how they differ, and the warnings.
void write_heading(FILE *out, const struct comparison *comparison, line_writer *write_line);

// How to read the rows, and how many there are of each verdict.
void write_tally(FILE *out, const struct comparison *comparison, line_writer *write_line);

bool row_is_listed(const struct comparison *comparison, const struct comparison_row *row, bool all);
