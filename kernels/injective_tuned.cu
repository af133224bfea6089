#include "kernels/elementwise.cuh"
#include "kernels/injective_tuned.h"
#include "kernels/prefetch.cuh"

// Reads a vector at any element boundary as the two aligned ones that cover it, and shifts it into
// place. The L1 shares each of the two with a neighbouring thread.
struct SkewedLoad {
    template <int width, typename Element>
    __device__ static Vector<Element, width> from(const Element *at) {
        constexpr int bytes = width * sizeof(Element), registers = bytes / 4;
        unsigned skew = reinterpret_cast<uintptr_t>(at) % bytes;
        auto cover = same_bits<Vector<uint32_t, 2 * registers>>(
            load_words<Word<bytes>, 2>(reinterpret_cast<const char *>(at) - skew));
#pragma unroll
        for (int shift = registers / 2; shift > 0; shift /= 2)
#pragma unroll
            for (int i = 0; i < registers + shift; i++)
                cover.lanes[i] = skew & (4 * shift) ? cover.lanes[i + shift] : cover.lanes[i];
        Vector<uint32_t, registers> shifted;
        unsigned odd_bits = sizeof(Element) == 2 ? skew % 4 * 8 : 0;
#pragma unroll
        for (int i = 0; i < registers; i++)
            shifted.lanes[i] = __funnelshift_r(cover.lanes[i], cover.lanes[i + 1], odd_bits);
        return same_bits<Vector<Element, width>>(shifted);
    }
};

template <typename Element> __device__ void prefetch(const Element *buffer, uint64_t index) {
    if constexpr (!std::is_same_v<Element, Absent>)
        prefetch_l2(buffer + index);
}

__device__ inline void let_next_launch_start() {
    asm volatile("griddepcontrol.launch_dependents;");
}

// An op that reads this much is faster if its last blocks load before the next launch prefetches.
template <typename Op> constexpr bool is_heavy = sizeof(typename Op::B) == sizeof(float);

// An overlapped launch starts while the one before it may still be writing its inputs. So until
// that has ended they are only fetched into the L2, where every write will meet them.
template <typename Load, bool overlap, typename Op>
__device__ void tuned(const Operands<Op> &operands, tuned_split split) {
    uint64_t vector = static_cast<uint64_t>(blockIdx.x) * TUNED_THREADS + threadIdx.x;
    uint64_t first = vector * TUNED_WIDTH;
    if constexpr (overlap) {
        if (!is_heavy<Op>)
            let_next_launch_start();
        if (blockIdx.x < split.early_blocks && vector < split.vectors) {
            prefetch(operands.a, first);
            prefetch(operands.b, first);
            prefetch(operands.c, first);
        }
        asm volatile("griddepcontrol.wait;" ::: "memory");
    }
    if (vector < split.vectors) {
        auto results = operands.template results<TUNED_WIDTH, Load>(first);
        if constexpr (overlap && is_heavy<Op>)
            let_next_launch_start();
        store(operands.out, first, results);
    }
    uint64_t single = vector - split.vectors;
    if (single < static_cast<unsigned>(split.head + split.tail)) {
        uint64_t skipped = single < split.head ? 0 : operands.count;
        operands.template compute<1>(static_cast<int64_t>(single + skipped) - split.head);
    }
}

// No __restrict__: it would promise that the inputs do not change while the kernel runs.
#define TUNED_KERNEL(name, Op, Load, overlap)                                                      \
    extern "C" __global__ void name(Op::Out *out, const Op::A *a, const Op::B *b, const Op::C *c,  \
                                    tuned_split split) {                                           \
        tuned<Load, overlap>(Operands<Op>{out, a, b, c, split.vectors * TUNED_WIDTH}, split);      \
    }

#define ALIGNED_AND_SKEWED(name, Op, overlap)                                                      \
    TUNED_KERNEL(name, Op, AlignedLoad, overlap)                                                   \
    TUNED_KERNEL(name##_skewed, Op, SkewedLoad, overlap)

#define TUNED_KERNELS(name, Op) ALIGNED_AND_SKEWED(injective_##name##_tuned, Op, false)
FOR_EACH_INJECTIVE_OP(TUNED_KERNELS)

#if __CUDA_ARCH__ >= 900
#define OVERLAP_KERNELS(name, Op) ALIGNED_AND_SKEWED(injective_##name##_overlap, Op, true)
FOR_EACH_INJECTIVE_OP(OVERLAP_KERNELS)
#endif
