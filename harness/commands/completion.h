// Completion for bash, from the command tables.
#pragma once
#include <stdio.h>

void completion_print_bash(FILE *out);
