#include "harness/sass/timed_region.h"

#include <stdlib.h>
#include <string.h>

// On sm_60 each read is made twice, and the first is thrown away.
#define DISCARDED_READ "RZ, SR_CLOCKLO"

static bool reads(const struct sass_kernel *kernel, size_t at, const char *special_register) {
    return at < kernel->count && strstr(kernel->instructions[at].operands, special_register);
}

// The index that a branch goes to; the kernel's length if it is no branch.
static size_t branch_target(const struct sass_kernel *kernel, size_t at) {
    const struct sass_instruction *branch = &kernel->instructions[at];
    const char *digits =
        sass_opcode_in(branch->opcode, "BRA") ? strstr(branch->operands, "0x") : NULL;
    if (!digits)
        return kernel->count;
    unsigned long address = strtoul(digits, NULL, 16);
    size_t low = 0, high = kernel->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (kernel->instructions[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The retry loop reads the high word on both sides of the low one, and closes a few steps later.
static struct sass_span whole_read(const struct sass_kernel *kernel, size_t low_word) {
    enum { LONGEST_RETRY = 16 };
    for (size_t at = low_word + 1; at < kernel->count && at < low_word + LONGEST_RETRY; at++) {
        size_t target = branch_target(kernel, at);
        if (reads(kernel, at, "SR_CLOCKLO"))
            break;
        for (size_t i = target; i < low_word && low_word - target < LONGEST_RETRY; i++)
            if (reads(kernel, i, "SR_CLOCKHI"))
                return (struct sass_span){target, at + 1};
    }
    bool rehearsed = low_word && reads(kernel, low_word - 1, DISCARDED_READ);
    return (struct sass_span){low_word - rehearsed, low_word + 1};
}

static size_t next_read(const struct sass_kernel *kernel, size_t at) {
    while (at < kernel->count &&
           (!reads(kernel, at, "SR_CLOCKLO") || reads(kernel, at, DISCARDED_READ)))
        at++;
    return at;
}

static void find_loop(const struct sass_kernel *kernel, struct timed_region *region) {
    for (size_t at = region->window.first; at < region->window.end; at++) {
        struct sass_span loop = {branch_target(kernel, at), at + 1};
        if (loop.first < region->window.first || loop.first > at)
            continue;
        if (!region->loops || loop.end - loop.first > region->body.end - region->body.first)
            region->body = loop;
        region->loops = true;
    }
}

bool timed_region_find(const struct sass_kernel *kernel, size_t index,
                       struct timed_region *region) {
    size_t start = next_read(kernel, 0);
    while (index-- && start < kernel->count)
        start = next_read(kernel, start + 1);
    size_t stop = next_read(kernel, start + 1);
    if (stop >= kernel->count)
        return false;
    struct sass_span window = {whole_read(kernel, start).end, whole_read(kernel, stop).first};
    if (window.end < window.first)
        window.end = window.first;
    *region = (struct timed_region){window, window, false};
    find_loop(kernel, region);
    return true;
}
