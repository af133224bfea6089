#include "harness/support/memory.h"

#include "harness/support/status.h"

#include <stdio.h>
#include <stdlib.h>

void *allocated(void *block) {
    if (!block) {
        fputs("halfmark: out of host memory\n", stderr);
        exit(STATUS_UNAVAILABLE);
    }
    return block;
}

void *allocate(size_t count, size_t size) {
    return allocated(calloc(count ? count : 1, size));
}

// The capacity is the next power of two, so it need not be stored.
void *make_room(void *array, size_t count, size_t size) {
    if (count & (count - 1))
        return array;
    return allocated(reallocarray(array, count ? 2 * count : 1, size));
}
