// One kernel for each function and type writes its results. Another judges them, so that the
// compiler never sees the code under test and its reference together.
#include "kernels/grid.cuh"
#include "micro/accuracy_functions.h"
#include "micro/accuracy_tally.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <typename T> __device__ T from_lanes(uint32_t low, uint32_t high) {
    uint32_t bits = low | high << 16;
    T value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

template <typename T> __device__ uint32_t bits_of(T value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

// The high lane computes the neighbouring case, so that the two lanes hold different operands.
template <typename T, int OPERANDS, typename Function>
__device__ void evaluate(stretch cases, uint64_t *results, Function function) {
    cases.operand_count = OPERANDS;
    uint32_t words = cases.count / CASES_A_WORD;
    for (uint32_t word = thread_index(); word < words; word += thread_count()) {
        uint32_t first = cases.first + word * CASES_A_WORD;
        uint64_t low_word = 0, high_word = 0;
        // Unrolled, scalar operations would be packed in pairs.
#pragma unroll 1
        for (uint32_t i = 0; i < CASES_A_WORD; i++) {
            operands low = case_operands(cases, first + i);
            operands high = case_operands(cases, first + (i ^ 1));
            uint64_t result =
                bits_of(function(from_lanes<T>(low.a, high.a), from_lanes<T>(low.b, high.b),
                                 from_lanes<T>(low.c, high.c)));
            low_word |= (result & 0xffff) << 16 * i;
            high_word |= (result >> 16) << 16 * (i ^ 1);
        }
        results[word] = low_word;
        if (sizeof(T) == sizeof(uint32_t))
            results[words + word] = high_word;
    }
}

#define KERNEL(name, type, T, operand_count, expression)                                           \
    extern "C" __global__ void accuracy_##name##_##type(stretch cases, uint64_t *results) {        \
        evaluate<T, operand_count>(cases, results, [](T a, T b, T c) { return expression; });      \
    }

#if __CUDA_ARCH__ >= 800
#define BF16_KERNEL KERNEL
#else
#define BF16_KERNEL(...)
#endif

#define ARITHMETIC(name, operand_count, arithmetic, scalar, packed)                                \
    KERNEL(name, half, __half, operand_count, scalar)                                              \
    KERNEL(name, half2, __half2, operand_count, packed)                                            \
    BF16_KERNEL(name, bf16, __nv_bfloat16, operand_count, scalar)                                  \
    BF16_KERNEL(name, bf16x2, __nv_bfloat162, operand_count, packed)
ACCURACY_ARITHMETIC(ARITHMETIC)

#define FUNCTION(name, exact) ARITHMETIC(name, 1, , h##name(a), h2##name(a))
ACCURACY_FUNCTIONS(FUNCTION)

#define INSTRUCTION(name, type, T, Bits, constraint, suffix)                                       \
    __device__ T name##_approx(T a) {                                                              \
        Bits bits = bits_of(a);                                                                    \
        asm(#name ".approx" suffix " %0, %0;" : constraint(bits));                                 \
        return from_lanes<T>(bits, 0);                                                             \
    }                                                                                              \
    KERNEL(name##_approx, type, T, 1, name##_approx(a))

#if __CUDA_ARCH__ >= 750
#define HALF_INSTRUCTION(name, exact, modifier)                                                    \
    INSTRUCTION(name, half, __half, uint16_t, "+h", ".f16")                                        \
    INSTRUCTION(name, half2, __half2, uint32_t, "+r", ".f16x2")
ACCURACY_INSTRUCTIONS(HALF_INSTRUCTION)
#endif

#if __CUDA_ARCH__ >= 900
#define BF16_INSTRUCTION(name, exact, modifier)                                                    \
    INSTRUCTION(name, bf16, __nv_bfloat16, uint16_t, "+h", modifier ".bf16")                       \
    INSTRUCTION(name, bf16x2, __nv_bfloat162, uint32_t, "+r", modifier ".bf16x2")
ACCURACY_INSTRUCTIONS(BF16_INSTRUCTION)
#endif

__device__ void add_for_warp(unsigned long long *total, unsigned long long amount) {
    for (int apart = warpSize / 2; apart; apart /= 2)
        amount += __shfl_xor_sync(~0U, amount, apart);
    if (threadIdx.x % warpSize == 0)
        tally_add(total, amount);
}

extern "C" __global__ void accuracy_judge(stretch cases, const uint64_t *results,
                                          arithmetic operation, tally *totals) {
    uint32_t words = cases.count / CASES_A_WORD;
    uint64_t hash = 0, judged = 0;
    for (uint32_t word = thread_index(); word < words; word += thread_count()) {
        uint32_t first = cases.first + word * CASES_A_WORD;
        uint64_t expected = 0;
#pragma unroll 1
        for (uint32_t i = 0; i < CASES_A_WORD; i++) {
            operands in = case_operands(cases, first + i);
            uint64_t result = integer_reference(cases.format, operation, in.a, in.b, in.c);
            expected |= result << 16 * i;
        }
#pragma unroll 1
        for (int lane = 0; lane < cases.lanes; lane++, judged += CASES_A_WORD)
            hash += judge_word(totals, cases, lane, first, results[lane * words + word], expected);
    }
    add_for_warp(&totals->hash, hash);
    add_for_warp(&totals->judged, judged);
}
