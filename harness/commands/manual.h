// The man page, from the command tables.
#pragma once
#include <stdio.h>

void manual_print_page(FILE *out);
