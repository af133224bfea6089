// One side of a comparison: a run, or a folder of repeats of it.
#pragma once
#include "harness/compare/aspect.h"
#include "harness/compare/ledger.h"

struct side {
    const char *path;
    const struct run **runs; // each once
    size_t run_count;
    size_t file_count; // more than the runs, where some files are copies
};

// Reads side->path into the ledger. Says why if it cannot, or if its runs are not repeats.
enum status side_read(struct side *side, struct ledger *ledger);

bool side_has(const struct side *side, const struct run *run);

// Takes out the runs that `other` has too, unless none would be left. Returns their number.
size_t side_remove_shared(struct side *side, const struct side *other);

// A copy of those of the readings that are the side's. The caller frees `at`.
struct readings side_readings(const struct side *side, struct readings all);

// The values that its runs have for a fact of their context, for the caller to free.
char *side_describe(const struct side *side, const char *path);
