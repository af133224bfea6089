// Writes a result as strict JSON that Google Benchmark's tools read too.
#pragma once
#include "harness/results/result.h"

#include <stdio.h>

void result_write(const struct result *result, FILE *out);
