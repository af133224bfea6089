// Kernels whose loads, stores and half arithmetic are known, for the kernel profile.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <stdint.h>

#define KERNEL extern "C" __global__ void

KERNEL scalar_half(__half *out, const __half *a, const __half *b) {
    unsigned i = threadIdx.x;
    out[i] = __hadd_rn(__hmul_rn(__hfma(a[i], b[i], out[i]), a[i]), __float2half(3));
}

KERNEL packed_half(__half2 *out, const __half2 *a, const __half2 *b) {
    unsigned i = threadIdx.x;
    out[i] = __hadd2_rn(__hmul2_rn(__hfma2(a[i], b[i], out[i]), a[i]), __float2half2_rn(3));
}

// One operand is the same in both lanes, which does not make the work scalar.
KERNEL packed_by_scalar(__half2 *out, __half factor) {
    out[threadIdx.x] = __hmul2(out[threadIdx.x], __half2half2(factor));
}

KERNEL scalar_by_scalar(__half *out, __half factor) {
    out[threadIdx.x] = __hfma(out[threadIdx.x], factor, __float2half(3));
}

KERNEL half_in_float(__half *out, const __half *a) {
    out[threadIdx.x] = __float2half(__half2float(a[threadIdx.x]) * 1.2345f);
}

#if __CUDA_ARCH__ >= 800
KERNEL scalar_bf16(__nv_bfloat16 *out, const __nv_bfloat16 *a) {
    out[threadIdx.x] = __hfma(a[threadIdx.x], a[threadIdx.x], out[threadIdx.x]);
}
#endif

KERNEL copy_bytes(uint8_t *out, const uint8_t *in) {
    out[threadIdx.x] = in[threadIdx.x];
}

KERNEL copy_64(uint2 *out, const uint2 *in) {
    out[threadIdx.x] = in[threadIdx.x];
}

KERNEL copy_128(uint4 *out, const uint4 *in) {
    out[threadIdx.x] = in[threadIdx.x];
}

KERNEL copy_generic(uint2 *const *pointers) {
    asm volatile(
        "{.reg .b32 a, b; ld.v2.b32 {a, b}, [%0]; st.v2.b32 [%1], {b, a};}" ::"l"(pointers[0]),
        "l"(pointers[1]));
}

KERNEL copy_async(uint32_t *out, const uint4 *in) {
    __shared__ uint4 staged[32];
    __pipeline_memcpy_async(&staged[threadIdx.x], &in[threadIdx.x], sizeof(uint4));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = staged[31 - threadIdx.x].x;
}

#if __CUDA_ARCH__ >= 900
KERNEL copy_bulk(uint4 *out, const uint4 *in) {
    __shared__ uint4 staged[32];
    __shared__ uint64_t barrier;
    unsigned at = __cvta_generic_to_shared(staged), done = __cvta_generic_to_shared(&barrier);
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1], 512, [%2];" ::"r"(at),
                 "l"(in), "r"(done));
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 512;" ::"l"(out),
                 "r"(at));
}
#endif

extern "C" __global__ void __maxnreg__(24) spilling(float *data) {
    float held[48];
#pragma unroll
    for (int i = 0; i < 48; i++)
        held[i] = ((volatile float *)data)[i * 32 + threadIdx.x];
#pragma unroll
    for (int i = 0; i < 48; i++)
        ((volatile float *)data)[i * 32 + threadIdx.x] = held[47 - i];
}

template <typename T> __global__ void scale(T *data, T factor) {
    data[threadIdx.x] *= factor;
}
template __global__ void scale<float>(float *, float);
