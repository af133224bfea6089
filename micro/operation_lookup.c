#include "micro/operation_lookup.h"

#include "harness/support/text.h"

const struct operation *operation_find(const char *op, const char *type) {
    size_t index = 0;
    while (operation_at(index) && !(text_equal(operation_at(index)->op, op) &&
                                    text_equal(operation_at(index)->type, type)))
        index++;
    return operation_at(index);
}
