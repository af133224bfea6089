// CUB's DeviceTransform doing halfmark's work. It is a library of its own, with the CUDA runtime
// inside, so that halfmark needs neither.
#pragma once
#include <cuda.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Queues the work on the buffers of one of halfmark's cases. NULL, or what went wrong.
typedef const char *cub_launch(CUstream stream, const CUdeviceptr buffers[], uint64_t count,
                               const uint64_t sizes[]);

cub_launch cub_cast, cub_mul, cub_mul_add, cub_mul32_add16, cub_broadcast_half, cub_broadcast_float;

#ifdef __cplusplus
}
#endif
