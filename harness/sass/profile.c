#include "harness/sass/profile.h"

static void add_access(struct access_widths *widths, int bits) {
    if (!bits)
        return;
    if (!widths->count++ || bits < widths->narrowest)
        widths->narrowest = bits;
    if (bits > widths->widest)
        widths->widest = bits;
}

struct kernel_profile kernel_profile(const struct sass_kernel *kernel) {
    struct kernel_profile profile = {0};
    for (size_t i = 0; i < kernel->count; i++) {
        const struct sass_instruction *instruction = &kernel->instructions[i];
        enum sass_kind kind = sass_kind(instruction);
        profile.kinds[kind]++;
        profile.instructions += kind != KIND_NOP;
        profile.half_conversions += kind == KIND_CONVERSION && sass_converts_half(instruction);
        if (kind == KIND_MEMORY) {
            add_access(&profile.loads, sass_load_bits(instruction));
            add_access(&profile.stores, sass_store_bits(instruction));
        }
    }
    return profile;
}

bool profile_is_mostly_scalar(const struct kernel_profile *profile) {
    return profile->kinds[KIND_HALF] > 2 * profile->kinds[KIND_HALF2];
}

const char *profile_half_arithmetic(const struct kernel_profile *profile) {
    if (profile_is_mostly_scalar(profile))
        return "scalar";
    return profile->kinds[KIND_HALF2] ? "packed" : "none";
}
