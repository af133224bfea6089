#include "harness/benchmark/shape.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool shape_parse(const char *text, struct shape *shape) {
    *shape = (struct shape){0};
    while (shape->rank < MOST_RANK && isdigit((unsigned char)*text)) {
        char *end;
        uint64_t size = strtoull(text, &end, 10);
        if (size == 0 || size > MOST_ELEMENTS / shape_elements(shape))
            return false;
        shape->size[shape->rank++] = size;
        if (tolower((unsigned char)*end) != 'x')
            return *end == '\0';
        text = end + 1;
    }
    return false;
}

struct shape_text shape_format(const struct shape *shape) {
    struct shape_text out = {""};
    for (int i = 0, length = 0; i < shape->rank; i++)
        length += sprintf(out.text + length, "%s%" PRIu64, i ? "x" : "", shape->size[i]);
    return out;
}

uint64_t shape_elements(const struct shape *shape) {
    uint64_t elements = 1;
    for (int i = 0; i < shape->rank; i++)
        elements *= shape->size[i];
    return elements;
}
