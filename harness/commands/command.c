#include "harness/commands/command.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

static const struct command **commands;
static size_t command_count;

void command_register(const struct command *command) {
    const struct command **place = APPEND(commands, command_count);
    for (; place > commands && place[-1]->rank > command->rank; place--)
        place[0] = place[-1];
    *place = command;
}

const struct command *command_at(size_t index) {
    return index < command_count ? commands[index] : NULL;
}

const struct command *command_named(const char *name) {
    for (size_t i = 0; i < command_count; i++)
        if (text_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}
