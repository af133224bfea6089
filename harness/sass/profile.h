// Static counts over a kernel's instructions: each counts once, however often it runs.
#pragma once
#include "harness/sass/instruction_kind.h"

// The widths of a kernel's global loads, or of its stores. All 0 where it has none.
struct access_widths {
    int narrowest, widest; // bits
    size_t count;
};

struct kernel_profile {
    size_t instructions; // NOPs apart
    size_t kinds[KIND_COUNT];
    size_t half_conversions;
    struct access_widths loads, stores;
};

struct kernel_profile kernel_profile(const struct sass_kernel *kernel);

// "packed" if there is any half2 arithmetic, else "scalar" or "none".
const char *profile_half_arithmetic(const struct kernel_profile *profile);
