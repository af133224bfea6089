// Loads the built-in kernels on first use, as machine code or through the driver's JIT, and
// launches them.
#pragma once
#include "harness/benchmark/catalogue.h"
#include "harness/gpu/jit.h"

// The very code that the GPU runs for a module. NULL after a fault.
struct machine_code *gpu_machine_code(struct gpu *gpu, const char *module);

// Loads code that is not built in under the name `module`, and takes it over.
void gpu_adopt_module(struct gpu *gpu, const char *module, struct machine_code *code);

// Under the JIT, compiles and disassembles the benchmarks' modules side by side. Doing so before
// anything is timed keeps the host quiet afterwards.
void gpu_compile_ahead(struct gpu *gpu, const struct catalogue *catalogue);

CUfunction gpu_function(struct gpu *gpu, const char *module, const char *kernel);

// Queues a kernel on the stream. `arguments` points to each of its parameters.
void gpu_launch(struct gpu *gpu, const struct launch *launch, void **arguments);

// How many of the launch's blocks one SM holds at once.
int gpu_resident_blocks(struct gpu *gpu, const struct launch *launch);

void gpu_forget_modules(struct gpu *gpu);
