#include "harness/sass/cubin.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(struct bytes input) {
    uint64_t hash;
    cubin_kernel_hash(input, "float_chain", &hash);
    int registers = cubin_kernel_registers(input, "float_chain");
    assert(registers >= 0 && registers <= 255);
}
