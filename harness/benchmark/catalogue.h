// The list of benchmarks. Families register themselves, and the harness names none of them.
#pragma once
#include "harness/benchmark/benchmark.h"
#include "harness/benchmark/shape.h"
#include "harness/support/status.h"

struct catalogue {
    struct benchmark *benchmarks;
    size_t count;
    void **owned; // the names and details that descriptors point to
    size_t owned_count;
};

struct family {
    int rank; // its place in listings and runs

    // Adds its standard benchmarks, those for --full too.
    void (*add_standard)(struct catalogue *catalogue);

    // Adds its benchmarks for one --shape, if that has a rank that it takes. Optional.
    void (*add_shape)(struct catalogue *catalogue, const struct shape *shape);
};

void family_register(const struct family *family);

#define REGISTER_FAMILY(family)                                                                    \
    __attribute__((constructor)) static void register_##family(void) {                             \
        family_register(&(family));                                                                \
    }

// A name that is already there is left as it is.
void catalogue_add(struct catalogue *catalogue, struct benchmark benchmark);

// Text and copies that live as long as the catalogue.
const char *catalogue_text(struct catalogue *catalogue, const char *format, ...) PRINTF_LIKE(2);
const void *catalogue_copy(struct catalogue *catalogue, const void *data, size_t size);

struct selection {
    const char *filter; // an extended regular expression, negated by a leading '-'; NULL for all
    bool full;
    const char *const *shapes; // where there are any, only their benchmarks are selected
    size_t shape_count;
};

// Says why if the selection is malformed or empty. Free the catalogue either way.
enum status catalogue_select(struct catalogue *catalogue, const struct selection *selection);
const struct benchmark *catalogue_find(const struct catalogue *catalogue, const char *name);

// The index of the first benchmark that has the same module as benchmark `index`.
size_t catalogue_first_of_module(const struct catalogue *catalogue, size_t index);

void catalogue_free(struct catalogue *catalogue);
