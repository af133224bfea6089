// Loads the built-in kernels on first use, as machine code or through the driver's JIT, and
// launches them.
#pragma once
#include "harness/gpu/gpu.h"
#include "harness/sass/machine_code.h"

// The very code that the GPU runs for a module. NULL after a fault.
struct machine_code *gpu_machine_code(struct gpu *gpu, const char *module);

// Loads code that is not built in under the name `module`, and takes it over.
void gpu_adopt_module(struct gpu *gpu, const char *module, struct machine_code *code);

// The cubin that the driver makes of `ptx`, for the caller to free. Empty after a fault.
struct bytes gpu_compile_ptx(struct gpu *gpu, struct bytes ptx);

CUfunction gpu_function(struct gpu *gpu, const char *module, const char *kernel);

// Queues a kernel on the stream. `arguments` points to each of its parameters.
void gpu_launch(struct gpu *gpu, const struct launch *launch, void **arguments);

// How many of the launch's blocks one SM holds at once.
int gpu_resident_blocks(struct gpu *gpu, const struct launch *launch);

void gpu_forget_modules(struct gpu *gpu);
