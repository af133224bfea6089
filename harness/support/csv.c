#include "harness/support/csv.h"

#include <stdbool.h>

// Unquotes one cell in place, and returns the character that ended it.
static char read_cell(char **text) {
    char *from = *text, *to = *text;
    bool quoted = false;
    for (; *from && (quoted || (*from != ',' && *from != '\n')); from++) {
        if (*from == '"' && quoted && from[1] == '"')
            *to++ = *from++;
        else if (*from == '"')
            quoted = !quoted;
        else if (quoted || *from != '\r')
            *to++ = *from;
    }
    char end = *from;
    *to = '\0';
    *text = end ? from + 1 : from;
    return end;
}

size_t csv_read_row(char **text, const char *cells[], size_t most) {
    size_t count = 0;
    for (bool more = **text != '\0'; more; count++) {
        if (count < most)
            cells[count] = *text;
        more = read_cell(text) == ',';
    }
    return count;
}
