#include "harness/gpu/driver.h"

#include <dlfcn.h>
#include <stdlib.h>

struct driver driver;

const char *driver_error_name(CUresult error) {
    const char *name = NULL;
    return driver.cuGetErrorName(error, &name) == CUDA_SUCCESS ? name : "an unknown CUDA error";
}

enum status driver_open(void) {
    // The driver's cache on disk would hide the time that its compiler takes.
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    // Left over from debugging, this would make every launch wait for its kernel.
    unsetenv("CUDA_LAUNCH_BLOCKING");
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        return fail_with(STATUS_UNAVAILABLE,
                         "no NVIDIA driver (libcuda.so.1 cannot be loaded): to measure, install "
                         "driver " LEAST_DRIVER_RELEASE
                         " or later, or start the container with --gpus all");
    const char *missing = NULL;
#define LOAD(name, symbol)                                                                         \
    if (!(*(void **)&driver.name = dlsym(library, symbol)))                                        \
        missing = symbol;
    DRIVER_ENTRY_POINTS(LOAD)
#undef LOAD
    if (driver.cuDriverGetVersion)
        driver.cuDriverGetVersion(&driver.version);
    if (driver.version && driver.version < LEAST_DRIVER)
        return fail_with(
            STATUS_UNAVAILABLE,
            "the NVIDIA driver is too old (CUDA %d.%d): install driver " LEAST_DRIVER_RELEASE
            " or later",
            driver.version / 1000, driver.version % 1000 / 10);
    if (missing)
        return fail_with(STATUS_UNAVAILABLE,
                         "the NVIDIA driver lacks %s: install driver " LEAST_DRIVER_RELEASE
                         " or later",
                         missing);
    CUresult error = driver.cuInit(0);
    if (error == CUDA_SUCCESS)
        error = driver.cuDeviceGetCount(&driver.device_count);
    if (error == CUDA_ERROR_NO_DEVICE || (error == CUDA_SUCCESS && driver.device_count == 0))
        return fail_with(STATUS_UNAVAILABLE,
                         "the driver sees no GPU: check nvidia-smi and CUDA_VISIBLE_DEVICES");
    if (error != CUDA_SUCCESS)
        return fail_with(STATUS_UNAVAILABLE,
                         "the NVIDIA driver does not start (%s): check that nvidia-smi works",
                         driver_error_name(error));
    return STATUS_OK;
}
