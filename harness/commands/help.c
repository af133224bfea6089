#include "harness/commands/help.h"

enum { HELP_COLUMN = 26 };

void help_print_overview(FILE *out) {
    fputs("halfmark measures what FP16 arithmetic costs on an NVIDIA GPU.\n\n"
          "Usage: halfmark COMMAND [OPTION]...\n"
          "       halfmark --version | --man-page | --bash-completion\n\n",
          out);
    for (size_t i = 0; command_at(i); i++)
        fprintf(out, "  %-10s %s\n", command_at(i)->name, command_at(i)->summary);
    fputs("\n`halfmark COMMAND --help` describes a command.\n", out);
}

static void print_option(FILE *out, const struct option_row *row) {
    int width = row->letter ? fprintf(out, "  -%c, ", row->letter) : fprintf(out, "      ");
    width += fprintf(out, "--%s", row->name);
    if (row->argument)
        width += fprintf(out, " %s", row->argument);
    if (width > HELP_COLUMN - 2) {
        fputc('\n', out);
        width = 0;
    }
    fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", row->help);
}

void help_print_command(FILE *out, const struct command *command) {
    fprintf(out, "Usage: halfmark %s [OPTION]... %s\n\n%s\n\n", command->name, command->operands,
            command->description);
    for (const struct option_row *row = command->options; row && row->name; row++)
        print_option(out, row);
    print_option(out, &(struct option_row){"help", 'h', .help = "show this help"});
}
