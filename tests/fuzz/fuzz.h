// What every libFuzzer target includes. It defines fuzz, and aborts where a promise is broken.
#pragma once
#include "harness/support/asset.h"
#include "harness/support/memory.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// `input` is a copy that may be changed.
static void fuzz(struct bytes input);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes input = {memcpy(allocate(size + 1, 1), data, size), size};
    fuzz(input);
    free(input.data);
    return 0;
}
