// The facts of a run's provenance that may explain a change.
#pragma once
#include <stddef.h>

enum aspect_role {
    ASPECT_MODEL,   // runs that differ in it are of different hardware
    ASPECT_SUBJECT, // runs that differ in it are not repeats of each other
    ASPECT_SETTING, // of the card
    ASPECT_OTHER,
};

struct aspect {
    const char *path; // in a run's context
    const char *label;
    enum aspect_role role;
};

extern const struct aspect aspects[];
extern const size_t aspect_count;
