#include "harness/sass/memory_audit.h"

#include "harness/results/facts.h"
#include "harness/sass/cubin.h"
#include "harness/sass/profile.h"

#include <math.h>

static double unless_zero(int value) {
    return value ? (double)value : NAN;
}

static void record(const struct kernel_profile *profile, int registers, json_object *facts) {
    fact_set_number(facts, "load_bits", unless_zero(profile->loads.widest));
    fact_set_number(facts, "store_bits", unless_zero(profile->stores.widest));
    fact_set_number(facts, "loads", profile->loads.count);
    fact_set_number(facts, "stores", profile->stores.count);
    fact_set_number(facts, "registers", unless_zero(registers));
    fact_set_number(facts, "spills", profile->kinds[KIND_SPILL]);
    fact_set_number(facts, "instructions", profile->instructions);
    fact_set_number(facts, "half2_instructions", profile->kinds[KIND_HALF2]);
    fact_set_number(facts, "half_instructions", profile->kinds[KIND_HALF]);
    fact_set_text(facts, "half_arithmetic", profile_half_arithmetic(profile));
}

static void judge_width(struct audit *audit, const char *access, int widest, int expected) {
    if (expected && widest != expected)
        audit_fail(audit, "its widest %s has %d bits, not %d", access, widest, expected);
}

static void judge_arithmetic(struct audit *audit, const struct kernel_profile *profile,
                             enum half_arithmetic expected) {
    size_t packed = profile->kinds[KIND_HALF2], scalar = profile->kinds[KIND_HALF];
    if ((expected == HALF_PACKED && !packed) || (expected == HALF_SCALAR && (packed || !scalar)))
        audit_fail(audit, "its half arithmetic is not %s: %zu half2 and %zu half instructions",
                   expected == HALF_PACKED ? "packed" : "scalar", packed, scalar);
}

void memory_audit(const struct memory_expectation *expected, struct audit *audit) {
    struct kernel_profile profile = kernel_profile(&audit->kernel);
    int registers = cubin_kernel_registers(audit->code->cubin, audit->kernel.name);
    record(&profile, registers, audit->facts);
    judge_width(audit, "load", profile.loads.widest, expected->load_bits);
    judge_width(audit, "store", profile.stores.widest, expected->store_bits);
    judge_arithmetic(audit, &profile, expected->arithmetic);
    if (expected->most_registers && registers > expected->most_registers)
        audit_fail(audit, "it takes %d registers, more than %d", registers,
                   expected->most_registers);
    if (expected->most_registers && profile.kinds[KIND_SPILL])
        audit_fail(audit, "it spills: %zu instructions use local memory",
                   profile.kinds[KIND_SPILL]);
}
