// Timed loops whose schedules are known, for the listing reader and what is built on it.
#include <cuda_fp16.h>
#include <stdint.h>

enum { STEPS = 24 };

template <typename Clock> __device__ Clock read_clock() {
    if (sizeof(Clock) == 8)
        return clock64();
    uint32_t now;
    asm volatile("mov.u32 %0, %%clock;" : "=r"(now));
    return now;
}

template <typename Clock, int CHAINS, typename T, typename Step>
__device__ void time_chains(T *data, Clock *cycles, int trips, Step step) {
    T a = data[threadIdx.x + 32], x[CHAINS];
    for (int chain = 0; chain < CHAINS; chain++)
        x[chain] = data[threadIdx.x + 64 * chain];
    Clock start = read_clock<Clock>();
#pragma unroll 1
    for (int trip = 0; trip < trips; trip++)
#pragma unroll
        for (int i = 0; i < STEPS; i++)
            x[i % CHAINS] = step(x[i % CHAINS], a);
    *cycles = read_clock<Clock>() - start;
    for (int chain = 0; chain < CHAINS; chain++)
        data[threadIdx.x + 64 * chain] = x[chain];
}

#define TIMED(name, Clock, CHAINS, T, expression)                                                  \
    extern "C" __global__ void name(T *data, Clock *cycles, int trips) {                           \
        time_chains<Clock, CHAINS>(data, cycles, trips, [](T x, T a) { return expression; });      \
    }

__device__ float approximate_exp2(float x) {
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

TIMED(float_chain, uint64_t, 1, float, fmaf(x, a, a))
TIMED(float_chain_clock32, uint32_t, 1, float, fmaf(x, a, a))
TIMED(half_chain, uint64_t, 1, __half, __hfma(x, a, a))
TIMED(half2_chain, uint64_t, 1, __half2, __hfma2(x, a, a))
TIMED(exp2_chain, uint64_t, 1, float, approximate_exp2(x))
TIMED(two_float_chains, uint64_t, 2, float, fmaf(x, a, a))
