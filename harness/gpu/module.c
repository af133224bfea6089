#include "harness/gpu/module.h"

#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <stdlib.h>
#include <string.h>

// Past this, a kernel must ask for its dynamic shared memory.
enum { DEFAULT_SHARED_BYTES = 48 << 10 };

struct loaded_module {
    char *name;
    struct machine_code *code;
    CUmodule handle;
};

struct bytes gpu_compile_ptx(struct gpu *gpu, struct bytes ptx) {
    struct bytes cubin = {0};
    CUlinkState link;
    if (!GPU_CALL(gpu, cuLinkCreate, 0, NULL, NULL, &link))
        return cubin;
    CUresult result = driver.cuLinkAddData(link, CU_JIT_INPUT_PTX, ptx.data, ptx.size + 1,
                                           "halfmark", 0, NULL, NULL);
    if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
        gpu_set_fault(gpu, FAULT_UNSUPPORTED, "needs a driver that reads PTX %.3s",
                      strstr(ptx.data, ".version ") + strlen(".version "));
    gpu_check(gpu, result, "cuLinkAddData");
    void *image;
    if (GPU_CALL(gpu, cuLinkComplete, link, &image, &cubin.size))
        cubin.data = memcpy(allocate(cubin.size + 1, 1), image, cubin.size);
    driver.cuLinkDestroy(link);
    return cubin;
}

void gpu_adopt_module(struct gpu *gpu, const char *module, struct machine_code *code) {
    CUmodule handle;
    if (GPU_CALL(gpu, cuModuleLoadData, &handle, code->cubin.data))
        *APPEND(gpu->modules, gpu->module_count) =
            (struct loaded_module){text_copy(module), code, handle};
    else
        machine_code_free(code);
}

static struct machine_code *built_in_code(struct gpu *gpu, const char *module) {
    if (!gpu->jit)
        return machine_code_built_in(module, gpu->code_arch);
    struct bytes ptx = asset_read("code/sm_%d/%s.ptx", gpu->code_arch, module);
    struct bytes cubin = ptx.data ? gpu_compile_ptx(gpu, ptx) : ptx;
    free(ptx.data);
    return cubin.data ? machine_code_from_cubin(cubin, gpu->arch) : NULL;
}

static struct loaded_module *load(struct gpu *gpu, const char *module) {
    for (size_t i = 0; i < gpu->module_count && gpu_ok(gpu); i++)
        if (text_equal(gpu->modules[i].name, module))
            return &gpu->modules[i];
    struct machine_code *code = gpu_ok(gpu) ? built_in_code(gpu, module) : NULL;
    if (code)
        gpu_adopt_module(gpu, module, code);
    else
        gpu_set_fault(gpu, FAULT_ERROR, "this build has no module %s", module);
    return gpu_ok(gpu) ? &gpu->modules[gpu->module_count - 1] : NULL;
}

struct machine_code *gpu_machine_code(struct gpu *gpu, const char *module) {
    struct loaded_module *loaded = load(gpu, module);
    return loaded ? loaded->code : NULL;
}

CUfunction gpu_function(struct gpu *gpu, const char *module, const char *kernel) {
    CUfunction function = NULL;
    struct loaded_module *loaded = load(gpu, module);
    if (loaded)
        gpu_check(gpu, driver.cuModuleGetFunction(&function, loaded->handle, kernel), kernel);
    return function;
}

static CUfunction function_for(struct gpu *gpu, const struct launch *launch) {
    CUfunction function = gpu_function(gpu, launch->module, launch->kernel);
    if (launch->shared_bytes > DEFAULT_SHARED_BYTES)
        GPU_CALL(gpu, cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                 (int)launch->shared_bytes);
    return function;
}

static struct launch with_ones_for_zeros(struct launch launch) {
    for (int axis = 0; axis < 3; axis++) {
        launch.grid[axis] += !launch.grid[axis];
        launch.block[axis] += !launch.block[axis];
    }
    return launch;
}

void gpu_launch(struct gpu *gpu, const struct launch *launch, void **arguments) {
    gpu->last_launch = with_ones_for_zeros(*launch);
    const unsigned *grid = gpu->last_launch.grid, *block = gpu->last_launch.block;
    CUlaunchAttribute overlap = {.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                                 .value.programmaticStreamSerializationAllowed = 1};
    CUlaunchConfig config = {
        grid[0],     grid[1],  grid[2],        block[0], block[1], block[2], launch->shared_bytes,
        gpu->stream, &overlap, launch->overlap};
    CUfunction function = function_for(gpu, launch);
    GPU_CALL(gpu, cuLaunchKernelEx, &config, function, arguments, NULL);
}

int gpu_resident_blocks(struct gpu *gpu, const struct launch *launch) {
    struct launch whole = with_ones_for_zeros(*launch);
    CUfunction function = function_for(gpu, launch);
    int blocks = 0;
    GPU_CALL(gpu, cuOccupancyMaxActiveBlocksPerMultiprocessor, &blocks, function,
             (int)(whole.block[0] * whole.block[1] * whole.block[2]), launch->shared_bytes);
    return blocks;
}

void gpu_forget_modules(struct gpu *gpu) {
    for (size_t i = 0; i < gpu->module_count; i++) {
        free(gpu->modules[i].name);
        machine_code_free(gpu->modules[i].code);
    }
    free(gpu->modules);
    gpu->modules = NULL;
    gpu->module_count = 0;
}
