// Chooses benchmarks by name, with an extended regular expression that a leading '-' negates.
#pragma once
#include "harness/support/status.h"

#include <regex.h>
#include <stdbool.h>

struct name_filter {
    regex_t pattern;
    bool negated;
};

// NULL takes every name. Says why if `text` is malformed; there is then nothing to free.
enum status name_filter_compile(struct name_filter *filter, const char *text);
bool name_filter_takes(const struct name_filter *filter, const char *name);
void name_filter_free(struct name_filter *filter);
