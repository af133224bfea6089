// --help, from the command tables.
#pragma once
#include "harness/commands/command.h"

#include <stdio.h>

void help_print_overview(FILE *out);
void help_print_command(FILE *out, const struct command *command);
