#include "harness/compare/side.h"

#include "harness/results/reader.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES_NAMED = 3 };

struct reading_side {
    struct side *side;
    struct ledger *ledger;
};

static const char *words_for(const struct run *run, const char *path) {
    const char *words = fact_words(fact(run->context, path));
    return words ? words : "unknown";
}

static enum status check_repeat(const struct side *side, const struct run *run) {
    for (const struct aspect *aspect = aspects; aspect < aspects + aspect_count; aspect++) {
        const char *first = words_for(side->runs[0], aspect->path),
                   *own = words_for(run, aspect->path);
        if (aspect->role <= ASPECT_SUBJECT && !text_equal(first, own))
            return fail_with(STATUS_BAD_INPUT,
                             "%s and %s differ in %s (%s, %s), so they are not repeats: give each "
                             "a folder of its own, or use `halfmark history`",
                             side->runs[0]->path, run->path, aspect->label, first, own);
    }
    return STATUS_OK;
}

static enum status take_result(struct result *result, void *context) {
    struct side *side = ((struct reading_side *)context)->side;
    const struct run *run = ledger_add(((struct reading_side *)context)->ledger, result);
    result_free(result);
    side->file_count++;
    if (!side_has(side, run))
        *APPEND(side->runs, side->run_count) = run;
    return check_repeat(side, run);
}

enum status side_read(struct side *side, struct ledger *ledger) {
    return results_visit(side->path, take_result, &(struct reading_side){side, ledger});
}

bool side_has(const struct side *side, const struct run *run) {
    for (size_t i = 0; i < side->run_count; i++)
        if (side->runs[i] == run)
            return true;
    return false;
}

size_t side_remove_shared(struct side *side, const struct side *other) {
    size_t kept = 0, before = side->run_count;
    for (size_t i = 0; i < before; i++)
        if (!side_has(other, side->runs[i]))
            side->runs[kept++] = side->runs[i];
    if (kept)
        side->run_count = kept;
    return before - side->run_count;
}

struct readings side_readings(const struct side *side, struct readings all) {
    struct readings own = {allocate(all.count, sizeof *own.at), 0};
    for (size_t i = 0; i < all.count; i++)
        if (side_has(side, all.at[i].run))
            own.at[own.count++] = all.at[i];
    return own;
}

static int alphabetically(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

char *side_describe(const struct side *side, const char *path) {
    const char **values = allocate(side->run_count, sizeof *values);
    for (size_t i = 0; i < side->run_count; i++)
        values[i] = words_for(side->runs[i], path);
    qsort(values, side->run_count, sizeof *values, alphabetically);
    char *text;
    size_t size, distinct = 0;
    FILE *out = allocated(open_memstream(&text, &size));
    for (size_t i = 0; i < side->run_count; i++)
        if ((!i || !text_equal(values[i], values[i - 1])) && distinct++ < MOST_VALUES_NAMED)
            fprintf(out, "%s%s", i ? ", " : "", values[i]);
    if (distinct > MOST_VALUES_NAMED)
        fprintf(out, " and %zu more", distinct - MOST_VALUES_NAMED);
    fclose(out);
    free(values);
    return text;
}
