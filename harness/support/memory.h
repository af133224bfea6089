// Host memory. Running out of it ends the program, so callers do not check.
#pragma once
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Passes on what an allocating library call returned, unless that is NULL.
void *allocated(void *block) __attribute__((returns_nonnull));

// Zeroed.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

void *make_room(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

// Grows a malloc'd array (NULL at first) by one element, and yields a pointer to it, unset.
#define APPEND(array, count)                                                                       \
    ((array) = make_room((array), (count), sizeof *(array)), &(array)[(count)++])
