// The sizes that a row of the operation table can ask for. Each gives the steps in the latency
// kernel's short and long loops; then the throughput kernel's chains a thread, steps a chain in its
// loop, and warps an SM. An even number of steps suits operands that undo each other. An odd number
// suits a chain that goes back and forth, which then does not end where it began.
#pragma once

// For a step that can issue every cycle, where the loop's 3 instructions take their place.
#define SIZE_PEAK 16, 144, 8, 128, 16
#define SIZE_EVEN 16, 144, 8, 32, 16
#define SIZE_ODD 15, 143, 8, 33, 16

// ptxas packs two scalar 16-bit chains into one, so these have a single chain and more warps.
#define SIZE_EVEN_SCALAR 16, 144, 1, 256, 32
#define SIZE_ODD_SCALAR 15, 143, 1, 255, 32

// A step of a few instructions.
#define SIZE_EVEN_SEQUENCE 8, 40, 4, 16, 32
#define SIZE_ODD_SEQUENCE 7, 39, 4, 17, 32

// A function's chain may settle on a fixed point, where a dropped step no longer shows. After 3
// steps none has.
#define SIZE_SPECIAL 3, 67, 8, 3, 16
#define SIZE_FUNCTION 3, 11, 8, 3, 16
#define SIZE_LONG_FUNCTION 1, 5, 2, 3, 32

#define SIZE_MATRIX 8, 40, 4, 16, 16
#define SIZE_ATOMIC 2, 10, 4, 2, 8

// WITH_SIZE(MACRO, SIZE_PEAK, x) is MACRO(16, 144, 8, 128, 16, x).
#define WITH_SIZE(macro, ...) macro(__VA_ARGS__)
