#include "harness/benchmark/shape.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(struct bytes input) {
    struct shape shape, again;
    if (!shape_parse(input.data, &shape))
        return;
    assert(shape_elements(&shape) >= 1 && shape_elements(&shape) <= MOST_ELEMENTS);
    struct shape_text text = shape_format(&shape);
    assert(shape_parse(text.text, &again) && again.rank == shape.rank &&
           memcmp(again.size, shape.size, shape.rank * sizeof *shape.size) == 0);
}
