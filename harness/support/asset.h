// Files built into the program, compressed: code/sm_90/MODULE.{cubin,ptx,sass}, and the files of
// data/, plots/ and the like under their paths in the source tree.
#pragma once
#include "harness/support/status.h"

#include <stddef.h>

struct bytes {
    char *data; // followed by a NUL that `size` does not count
    size_t size;
};

// The caller frees `data`, which is NULL if there is no such asset.
struct bytes asset_read(const char *name_format, ...) PRINTF_LIKE(1);

// For listing them: NULL past the last.
const char *asset_name(size_t index);
