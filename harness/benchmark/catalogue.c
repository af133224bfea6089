#include "harness/benchmark/catalogue.h"

#include "harness/benchmark/name_filter.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <stdlib.h>
#include <string.h>

static const struct family **families;
static size_t family_count;

static int by_rank(const void *left, const void *right) {
    return (*(const struct family *const *)left)->rank -
           (*(const struct family *const *)right)->rank;
}

void family_register(const struct family *family) {
    *APPEND(families, family_count) = family;
    qsort(families, family_count, sizeof *families, by_rank);
}

const struct benchmark *catalogue_find(const struct catalogue *catalogue, const char *name) {
    for (size_t i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue->benchmarks[i].name, name) == 0)
            return &catalogue->benchmarks[i];
    return NULL;
}

void catalogue_add(struct catalogue *catalogue, struct benchmark benchmark) {
    if (!catalogue_find(catalogue, benchmark.name))
        *APPEND(catalogue->benchmarks, catalogue->count) = benchmark;
}

static void *own(struct catalogue *catalogue, void *block) {
    return *APPEND(catalogue->owned, catalogue->owned_count) = block;
}

const char *catalogue_text(struct catalogue *catalogue, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return own(catalogue, text);
}

const void *catalogue_copy(struct catalogue *catalogue, const void *data, size_t size) {
    return own(catalogue, memcpy(allocate(size, 1), data, size));
}

static enum status add_all(struct catalogue *catalogue, const struct selection *selection) {
    for (size_t i = 0; i < family_count && !selection->shape_count; i++)
        families[i]->add_standard(catalogue);
    for (size_t given = 0; given < selection->shape_count; given++) {
        struct shape shape;
        if (!shape_parse(selection->shapes[given], &shape))
            return fail_with(STATUS_BAD_INPUT,
                             "--shape takes 1 to %d positive sizes, as in 768x3072, with at most "
                             "2^40 elements in all, not \"%s\"",
                             MOST_RANK, selection->shapes[given]);
        for (size_t i = 0; i < family_count; i++)
            if (families[i]->add_shape)
                families[i]->add_shape(catalogue, &shape);
    }
    return STATUS_OK;
}

enum status catalogue_select(struct catalogue *catalogue, const struct selection *selection) {
    *catalogue = (struct catalogue){0};
    if (add_all(catalogue, selection) != STATUS_OK)
        return STATUS_BAD_INPUT;
    const char *filter = selection->filter ? selection->filter : "";
    struct name_filter names;
    if (name_filter_compile(&names, filter) != STATUS_OK)
        return STATUS_BAD_INPUT;
    size_t matched = 0, kept = 0;
    for (size_t i = 0; i < catalogue->count; i++) {
        struct benchmark benchmark = catalogue->benchmarks[i];
        if (!name_filter_takes(&names, benchmark.name))
            continue;
        matched++;
        if (selection->full || !benchmark.full_only)
            catalogue->benchmarks[kept++] = benchmark;
    }
    name_filter_free(&names);
    catalogue->count = kept;
    if (kept)
        return STATUS_OK;
    return fail_with(STATUS_BAD_INPUT, "no benchmark matches \"%s\"%s: %s", filter,
                     selection->shape_count ? " with that --shape" : "",
                     matched ? "those that would need --full" : "`halfmark list` shows the names");
}

size_t catalogue_first_of_module(const struct catalogue *catalogue, size_t index) {
    size_t first = 0;
    while (!text_equal(catalogue->benchmarks[first].module, catalogue->benchmarks[index].module))
        first++;
    return first;
}

void catalogue_free(struct catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->owned_count; i++)
        free(catalogue->owned[i]);
    free(catalogue->owned);
    free(catalogue->benchmarks);
    *catalogue = (struct catalogue){0};
}
