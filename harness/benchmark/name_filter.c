#include "harness/benchmark/name_filter.h"

#include <stddef.h>

enum status name_filter_compile(struct name_filter *filter, const char *text) {
    text = text ? text : "";
    filter->negated = text[0] == '-';
    int error = regcomp(&filter->pattern, text + filter->negated, REG_EXTENDED | REG_NOSUB);
    if (!error)
        return STATUS_OK;
    char cause[128];
    regerror(error, &filter->pattern, cause, sizeof cause);
    return fail_with(STATUS_BAD_INPUT, "\"%s\" is no regular expression: %s", text, cause);
}

bool name_filter_takes(const struct name_filter *filter, const char *name) {
    return (regexec(&filter->pattern, name, 0, NULL, 0) == 0) != filter->negated;
}

void name_filter_free(struct name_filter *filter) {
    regfree(&filter->pattern);
}
