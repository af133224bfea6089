// Parses a command's arguments by its option table.
#pragma once
#include "harness/commands/command.h"

struct parsed_arguments {
    bool wants_help;
    int operand_count;
    char *const *operands;
};

// argv[0] is the command's name. `settings` holds its defaults. Says what is wrong, if anything.
enum status options_parse(const struct command *command, int argc, char *argv[], void *settings,
                          struct parsed_arguments *parsed);
