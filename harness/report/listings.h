// The machine code behind the main figures.
#pragma once
#include "harness/report/report.h"

#include <stdio.h>

void write_listings(struct report *report, FILE *out);

// The commonest of a fact "opcodes": "128 HFMA2, 2 BRA".
const char *opcodes_in_words(struct report *report, json_object *counts);
