#include "harness/results/opcode_counts.h"

#include "harness/support/memory.h"

#include <json-c/linkhash.h>
#include <stdlib.h>
#include <string.h>

static int most_frequent_first(const void *left, const void *right) {
    const struct opcode_count *a = left, *b = right;
    return a->count != b->count ? b->count - a->count : strcmp(a->opcode, b->opcode);
}

struct opcode_count *opcodes_by_frequency(json_object *opcodes, size_t *count) {
    struct opcode_count *counts = NULL;
    *count = 0;
    if (!json_object_is_type(opcodes, json_type_object))
        return NULL;
    json_object_object_foreach(opcodes, opcode, times) {
        if (json_object_get_int(times) > 0)
            *APPEND(counts, *count) = (struct opcode_count){opcode, json_object_get_int(times)};
    }
    if (counts)
        qsort(counts, *count, sizeof *counts, most_frequent_first);
    return counts;
}
