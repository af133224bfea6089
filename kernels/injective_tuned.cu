// The injective operations at the memory's speed, for any size and any alignment of each buffer.
#include "kernels/elementwise.cuh"

constexpr int width = 8;

// The body starts where the output reaches a cache line, so that no line is written by two warps.
constexpr unsigned line_bytes = 128;

// Reads a vector at any element boundary as the aligned words around it, and shifts it into place.
// It reads up to 16 bytes past each end. Neighbouring threads share the extra word in the L1.
struct SkewedLoad {
    template <int lanes, typename Element>
    __device__ static Vector<Element, lanes> from(const Element *at) {
        constexpr int words = lanes * sizeof(Element) / 4;
        unsigned skew = reinterpret_cast<uintptr_t>(at) % 16;
        auto wide = AlignedLoad::from<words + 4>(
            reinterpret_cast<const uint32_t *>(reinterpret_cast<const char *>(at) - skew));
#pragma unroll
        for (int i = 0; i < words + 2; i++)
            wide.lanes[i] = skew & 8 ? wide.lanes[i + 2] : wide.lanes[i];
#pragma unroll
        for (int i = 0; i < words + 1; i++)
            wide.lanes[i] = skew & 4 ? wide.lanes[i + 1] : wide.lanes[i];
        Vector<uint32_t, words> shifted;
#pragma unroll
        for (int i = 0; i < words; i++)
            shifted.lanes[i] =
                __funnelshift_r(wide.lanes[i], wide.lanes[i + 1], skew % 4 / sizeof(Element) * 16);
        return same_bits<Vector<Element, lanes>>(shifted);
    }
};

// `margin` elements at each end are kept out of the body, for loads that read beyond their vector.
template <typename Load, unsigned margin, typename Op>
__device__ void tuned(const Operands<Op> &operands) {
    uint64_t count = operands.count;
    unsigned to_line = -reinterpret_cast<uintptr_t>(operands.out + margin) % line_bytes;
    unsigned head = margin + to_line / sizeof(half);
    uint64_t first = head + thread_index() * width;
    if (first + width + margin <= count)
        store(operands.out, first, operands.template results<width, Load>(first));
    if (blockIdx.x != 0)
        return;
    uint64_t body = count < head + margin ? 0 : (count - head - margin) / width * width;
    uint64_t edge = threadIdx.x < head ? threadIdx.x : threadIdx.x + body;
    if (edge < count)
        operands.template compute<1>(edge);
}

#define TUNED_KERNELS(name, Op)                                                                    \
    ELEMENTWISE_KERNEL(injective_##name##_tuned, Op, tuned<AlignedLoad, 0>)                        \
    ELEMENTWISE_KERNEL(injective_##name##_tuned_skewed, Op, tuned<SkewedLoad, width>)
FOR_EACH_INJECTIVE_OP(TUNED_KERNELS)

#if __CUDA_ARCH__ >= 900
template <typename Element> __device__ void prefetch(const Element *buffer, uint64_t index) {
    if constexpr (!std::is_same_v<Element, Absent>)
        asm volatile("prefetch.global.L2 [%0];" ::"l"(buffer + index));
}

// Starts while the launch before it still runs, and that one may be writing these inputs. So until
// it has ended they are only fetched into the L2, where every write will meet them.
template <typename Op> __device__ void await_previous_launch(const Operands<Op> &operands) {
    asm volatile("griddepcontrol.launch_dependents;");
    uint64_t first = thread_index() * width;
    if (first < operands.count) {
        prefetch(operands.a, first);
        prefetch(operands.b, first);
        prefetch(operands.c, first);
    }
    asm volatile("griddepcontrol.wait;" ::: "memory");
}

// No __restrict__: it would promise that the inputs do not change while the kernel runs.
#define OVERLAP_KERNEL(name, Op, ...)                                                              \
    extern "C" __global__ void name(Op::Out *out, const Op::A *a, const Op::B *b, const Op::C *c,  \
                                    uint64_t count) {                                              \
        Operands<Op> operands = {out, a, b, c, count};                                             \
        await_previous_launch(operands);                                                           \
        __VA_ARGS__(operands);                                                                     \
    }

#define OVERLAP_KERNELS(name, Op)                                                                  \
    OVERLAP_KERNEL(injective_##name##_overlap, Op, tuned<AlignedLoad, 0>)                          \
    OVERLAP_KERNEL(injective_##name##_overlap_skewed, Op, tuned<SkewedLoad, width>)
FOR_EACH_INJECTIVE_OP(OVERLAP_KERNELS)
#endif
