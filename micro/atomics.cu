#include "micro/operation.cuh"

// atomicAdd on a 16-bit type would first ask at run time which memory the address is in.
#define ATOMIC_ADDS(T, Bits, constraint, suffix)                                                   \
    __device__ inline T fetch_add(T *cell, T a) {                                                  \
        Bits bits = bits_as<Bits>(a);                                                              \
        asm volatile("atom.global.add" suffix " %0, [%1], %0;"                                     \
                     : "+" constraint(bits)                                                        \
                     : "l"(__cvta_generic_to_global(cell))                                         \
                     : "memory");                                                                  \
        return bits_as<T>(bits);                                                                   \
    }                                                                                              \
    __device__ inline void post_add(T *cell, T a) {                                                \
        asm volatile("red.global.add" suffix " [%0], %1;" ::"l"(__cvta_generic_to_global(cell)),   \
                     constraint(bits_as<Bits>(a))                                                  \
                     : "memory");                                                                  \
    }

ATOMIC_ADDS(half, unsigned short, "h", ".noftz.f16")
ATOMIC_ADDS(half2, unsigned, "r", ".noftz.f16x2")
ATOMIC_ADDS(float, float, "f", ".f32")

// A chain whose x lies in global memory, in a word that SHARERS threads add to. Where it WAITS,
// each addition takes its operand from the value that the last returned, masked with b = 0.
template <class T, int SHARERS, bool WAITS> struct atomic_chain {
    T *cell, a[2];
    unsigned mask, returned;

    __device__ void begin(const chain_arguments &arguments, const chain_inputs &inputs, int chain) {
        unsigned thread = (chain * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
        auto cells = static_cast<unsigned *>(__cvta_global_to_generic(arguments.cells));
        cell = reinterpret_cast<T *>(&cells[thread - thread % SHARERS]);
        if (thread % SHARERS == 0)
            *cell = load_value<T>(inputs.x[chain]);
        for (int odd = 0; odd < 2; odd++)
            a[odd] = load_value<T>(inputs.a[odd]);
        mask = inputs.b[0].word[0];
        returned = 0;
    }

    __device__ void step(bool odd) {
        if (WAITS)
            returned = word_of(fetch_add(cell, bits_as<T>(word_of(a[odd]) | (returned & mask))));
        else
            post_add(cell, a[odd]);
    }

    __device__ void end(chain_value &output) {
        store_value(output, __ldcg(cell));
    }
};

#define ATOMIC_KERNELS(name, T, least_arch, size, sharers)                                         \
    typedef atomic_chain<T, sharers, true> waiting_##name;                                         \
    typedef atomic_chain<T, sharers, false> posting_##name;                                        \
    WITH_SIZE(SIZED_KERNELS, SIZE_##size, name, least_arch, waiting_##name, posting_##name)

#undef ROW_ON
#define ROW_ON(op, type, state, least_arch, size, sharers, ...)                                    \
    ATOMIC_KERNELS(op##_##type, state, least_arch, size, sharers)

#include "micro/rows/atomics.h"
