// Every entry point that cuda.c does not define succeeds, and does nothing.
#include "harness/gpu/driver.h"

#define SUCCEED(name, symbol)                                                                      \
    __attribute__((weak)) CUresult idle_##name(void) __asm__(symbol);                              \
    CUresult idle_##name(void) {                                                                   \
        return CUDA_SUCCESS;                                                                       \
    }
DRIVER_ENTRY_POINTS(SUCCEED)
