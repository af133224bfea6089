#include "harness/sass/memory_audit.h"

#include "harness/results/facts.h"

#include <string.h>

static int access_bits(const char *opcode) {
    static const struct {
        const char *modifier;
        int bits;
    } widths[] = {{".256", 256}, {".128", 128}, {".64", 64}, {"16", 16}, {"8", 8}, {"", 32}};
    size_t i = 0;
    while (!strstr(opcode, widths[i].modifier))
        i++;
    return widths[i].bits;
}

static void audit_width(struct audit *audit, const char *opcodes, const char *name, int expected) {
    int widest = 0;
    for (size_t i = 0; i < audit->kernel.count; i++) {
        const char *opcode = audit->kernel.instructions[i].opcode;
        if (sass_opcode_in(opcode, opcodes) && access_bits(opcode) > widest)
            widest = access_bits(opcode);
    }
    fact_set_number(audit->facts, name, widest);
    if (expected && widest != expected)
        audit_fail(audit, "%s is %d, not %d", name, widest, expected);
}

void memory_audit(const struct memory_expectation *expected, struct audit *audit) {
    audit_width(audit, "LDG", "load_bits", expected->load_bits);
    audit_width(audit, "STG", "store_bits", expected->store_bits);
}
