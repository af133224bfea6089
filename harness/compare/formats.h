// A comparison, written for people and for programs.
#pragma once
#include "harness/compare/comparison.h"

#include <stdio.h>

// Unless `all` is set, the two for people leave out the unremarkable rows of a long comparison.
typedef void comparison_format(FILE *out, const struct comparison *comparison, bool all);

comparison_format write_comparison_text, write_comparison_markdown, write_comparison_junit,
    write_comparison_json;
