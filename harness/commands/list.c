#include "harness/benchmark/catalogue.h"
#include "harness/commands/command.h"

#include <stdio.h>
#include <string.h>

struct settings {
    bool full;
    struct option_texts shapes;
};

static enum status list(const void *given, int operand_count, char *const operands[]) {
    const struct settings *settings = given;
    struct catalogue catalogue;
    enum status status = catalogue_select(
        &catalogue, &(struct selection){operand_count ? operands[0] : NULL, settings->full,
                                        settings->shapes.texts, settings->shapes.count});
    size_t width = 0;
    for (size_t i = 0; i < catalogue.count; i++)
        if (strlen(catalogue.benchmarks[i].name) > width)
            width = strlen(catalogue.benchmarks[i].name);
    for (size_t i = 0; i < catalogue.count && status == STATUS_OK; i++) {
        const struct benchmark *benchmark = &catalogue.benchmarks[i];
        printf("%-*s  %-14s  %s", (int)width, benchmark->name, benchmark->unit, benchmark->summary);
        if (benchmark->least_arch > 60)
            printf(" (from sm_%d)", benchmark->least_arch);
        putchar('\n');
    }
    catalogue_free(&catalogue);
    return status;
}

static const struct option_row options[] = {
    {"full", 0, OPTION_FLAG, offsetof(struct settings, full), .help = "add those of run --full"},
    {"shape", 0, OPTION_TEXTS, offsetof(struct settings, shapes), "AxBx...",
     .help = "list those of run --shape"},
    {0},
};

static const struct command list_command = {
    .name = "list",
    .rank = 20,
    .operands = "[REGEX]",
    .most_operands = 1,
    .summary = "the benchmarks, and what each measures",
    .description = "Lists the benchmarks whose names match REGEX, with the unit of each and what "
                   "it\nmeasures. Needs no GPU.",
    .options = options,
    .settings_size = sizeof(struct settings),
    .run = list,
};
REGISTER_COMMAND(list_command)
