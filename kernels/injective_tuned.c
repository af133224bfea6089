#include "kernels/injective_tuned.h"

// The vectors start where the output reaches a cache line, so that no line is written by two warps.
enum { LINE_BYTES = 128 };

// Whether, at an element where the output has a vector boundary, some input has none.
static bool is_skewed(const struct elementwise_op *op, const struct operands *operands) {
    for (size_t i = 0; i < MOST_INPUTS && op->in[i]; i++)
        if ((operands->in[i] / op->in[i] - operands->out / op->out) % TUNED_WIDTH)
            return true;
    return false;
}

// No vector comes within `margin` elements of either end.
static struct tuned_split split_up(const struct operands *operands, unsigned margin) {
    unsigned head = margin + -(operands->out + margin * ELEMENT_HALF) % LINE_BYTES / ELEMENT_HALF;
    if (operands->count < head + margin)
        return (struct tuned_split){.tail = operands->count};
    uint64_t vectors = (operands->count - head - margin) / TUNED_WIDTH;
    return (struct tuned_split){vectors, head, operands->count - head - vectors * TUNED_WIDTH, 0};
}

// A skewed load reads up to a vector beyond its own, so it is kept that far from the ends.
static void queue(struct gpu *gpu, const struct elementwise_kernel *kernel, struct operands at) {
    bool skewed = is_skewed(kernel->op, &at);
    struct tuned_split split = split_up(&at, skewed ? TUNED_WIDTH : 0);
    at.out += split.head * kernel->op->out;
    for (size_t i = 0; i < MOST_INPUTS; i++)
        at.in[i] += split.head * kernel->op->in[i];
    struct launch launch = kernel->launch;
    launch.kernel = skewed ? kernel->skewed_kernel : launch.kernel;
    launch.grid[0] = (split.vectors + split.head + split.tail - 1) / TUNED_THREADS + 1;
    if (launch.overlap)
        split.early_blocks = gpu->sm_count * gpu_resident_blocks(gpu, &launch);
    gpu_launch(gpu, &launch, (void *[]){&at.out, &at.in[0], &at.in[1], &at.in[2], &split});
}

struct elementwise_kernel injective_tuned(struct catalogue *catalogue,
                                          const struct elementwise_op *op, bool overlap) {
    const char *name =
        catalogue_text(catalogue, "injective_%s_%s", op->name, overlap ? "overlap" : "tuned");
    return (struct elementwise_kernel){
        .op = op,
        .launch = {"injective_tuned", name, {0}, {TUNED_THREADS}, 0, overlap},
        .skewed_kernel = catalogue_text(catalogue, "%s_skewed", name),
        .queue = queue};
}
