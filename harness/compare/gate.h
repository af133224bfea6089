// The answer to a whole comparison: pass, regression or undecided.
#pragma once
#include "harness/compare/comparison.h"

// Sets its warnings, status and conclusion from its sides and rows.
void gate_decide(struct comparison *comparison);
