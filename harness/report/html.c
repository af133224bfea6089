#include "harness/report/html.h"

#include "harness/support/escape.h"
#include "harness/support/text.h"

#include <stdlib.h>
#include <string.h>

void write_html(FILE *out, const char *markup, const char *const texts[]) {
    for (; *markup; markup++) {
        if (*markup != '$')
            fputc(*markup, out);
        else if (*texts++)
            write_markup_text(out, texts[-1]);
    }
}

void write_prose(FILE *out, const char *text) {
    char *copy = text_copy(text), *rest = copy;
    for (bool code = false; rest; code = !code)
        HTML(out, code ? "<code>$</code>" : "$", strsep(&rest, "`"));
    free(copy);
}
