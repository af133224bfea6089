// Every chart of the report. A new one is a row here, and a script of the same name in plots/.
#include "harness/report/adjustments.h"
#include "harness/report/architectures.h"
#include "harness/report/history_chart.h"

// clang-format off
#define CATALOGUE(family, its_unit) \
    {family "/!(mma_*|atomic_*)/!(double)", "$2", .row = "$1", .unit = (its_unit), \
     .adjust = mark_steps}

#define OTHERS(family, panel, its_unit) \
    {family "/@(mma_*|atomic_*)/*", panel, .row = "$1, $2", .unit = (its_unit)}, \
    {family "/!(mma_*|atomic_*)/double", panel, .row = "$1, $2", .unit = (its_unit)}

#define CHAINS_AND_WARPS(type) \
    {"chains_warps/fma/" type "/*", type, .role = ROLE_CURVE, .unit = UNIT_RESULTS_PER_CLOCK, \
     .adjust = by_warps}

#define TIME_AND_BANDWIDTH(pattern, group, row) \
    {pattern, "Time (µs)", group, row, .unit = UNIT_MICROSECONDS}, \
    {pattern, "Bandwidth (GB/s)", group, row, .unit = "GB/s", .adjust = against_bus}

#define LAUNCH_RULE(rule, panel, shape, group) \
    {"launch_shape/*/" rule "/*/" shape "/dram", panel, group, "$3", .unit = UNIT_MICROSECONDS, \
     .adjust = against_best_shape}

#define LAUNCH_RULES(shape, group) \
    LAUNCH_RULE("width4", "Width 4", shape, group), \
    LAUNCH_RULE("width2", "Width 2", shape, group), \
    LAUNCH_RULE("lifted", "Width 4, guard lifted", shape, group)

#define ON_ROOFLINE(pattern, type, label) \
    {pattern, .row = (label), .variant = (type), .role = ROLE_POINT, .unit = "TFLOP/s", \
     .adjust = by_intensity}

#define ENERGY(panel, its_unit, its_fact) \
    {"energy/*/*/*", panel, "$1 $2", "$3", .unit = (its_unit), .fact = (its_fact)}
// clang-format on

const struct chart_kind chart_kinds[] = {
    {"arch_latency", "FMA latency by architecture",
     "Cycles from one fused multiply-add to the next that depends on it. A scheduled figure is the "
     "sum of the stall counts in the compiled chain; there is none where the chain waits on a "
     "scoreboard, as half does on sm_61. On sm_80 and sm_90 the compiler alternates half2 between "
     "two pipes, which doubles both its latency and its throughput: see fma_one_pipe below.",
     "Across architectures", .fill = fill_arch_latency},
    {"arch_throughput", "FMA throughput by architecture",
     "A half2 instruction gives two results. half is kept scalar here, for which NVIDIA documents "
     "no peak; in other code the compiler may pack two independent halves into one instruction.",
     .fill = fill_arch_throughput},
    {"arch_ratio", "What half2 gains over float",
     "FMA throughput in half2 over that in float. Below 1, half2 is the slower.",
     .fill = fill_arch_ratio},

    {"single_shot", "One timed add is not a latency",
     "One add between two clock reads, unoptimized and less an empty window, beside the latency "
     "of a long chain of adds.",
     "Instructions", "'^(single_shot|latency)/add/'",
     .views = {{"single_shot/add/*", "One add at -O0", "$2", "measured", .unit = UNIT_CYCLES},
               {"latency/add/@(half|half2|float|double)", "Latency of an add", "$2", "measured",
                .unit = UNIT_CYCLES}},
     .fill = fill_single_shot},
    {"catalogue_latency", "Latency of each operation",
     "Cycles for one step of a dependent chain. The tables name any keeper that a step includes. "
     "A blank is a benchmark that the type lacks, or that was not run.",
     .needs = "'^latency/'", .dots = true, .views = {CATALOGUE("latency", UNIT_CYCLES)}},
    {"catalogue_throughput", "Throughput of each operation",
     "Results that one SM delivers in a cycle, with every SM at work.", .needs = "'^throughput/'",
     .dots = true, .views = {CATALOGUE("throughput", UNIT_RESULTS_PER_CLOCK)}},
    {"catalogue_others", "Tensor cores, atomics and double",
     "The rest of the catalogue. In a contended atomic, a warp's 32 threads add to one word.",
     .note = "For mma, a result is one multiply-add.", .needs = "'^(latency|throughput)/'",
     .dots = true,
     .views = {OTHERS("latency", "Latency (cycles)", UNIT_CYCLES),
               OTHERS("throughput", "Throughput (results/clk/SM)", UNIT_RESULTS_PER_CLOCK)}},
    {"chains_warps", "How much parallelism fills the FMA pipes",
     "Throughput against the warps on an SM, for each count of independent chains in a thread.",
     .needs = "--full '^chains_warps/'",
     .views = {CHAINS_AND_WARPS("half2"), CHAINS_AND_WARPS("float"), CHAINS_AND_WARPS("half")}},
    {"interleaved", "half2 beside other arithmetic",
     "Each half2 FMA is followed by an independent multiply-add of another type, whose results "
     "are not counted. What half2 loses, it loses to a shared pipe or to shared issue slots.",
     .needs = "--full '^(interleaved/|throughput/fma/half2)'",
     .note = "Only the half2 results are counted.",
     .views = {{"throughput/fma/half2", .row = "alone", .unit = UNIT_RESULTS_PER_CLOCK,
                .adjust = beside_interleaved},
               {"interleaved/half2/*", .row = "1:1 with $2", .unit = UNIT_RESULTS_PER_CLOCK}}},

    {"bandwidth", "Copy bandwidth by size and access width",
     "The same buffers are copied again and again, so sizes that fit are served from the L2. The "
     "smallest are bound by the launch. "
     "half8 moves 16 bytes an access.",
     "Memory-bound kernels", "--full '^bandwidth/'",
     .views = {{"bandwidth/copy/*/*/l2", .variant = "$2", .role = ROLE_CURVE, .unit = "GB/s",
                .adjust = by_bytes}}},
    {"injective", "Elementwise multiply, from DRAM",
     "half to half8 are named after the elements in one access. tuned_unaligned has every pointer "
     "off by one element, and tuned_overlap starts each launch while the one before it ends.",
     .needs = "'^injective/'", .note = "float moves twice the bytes: compare it by its time.",
     .views = {{"injective/mul/*/*/dram", "$3 elements", .row = "$2", .unit = "GB/s",
                .adjust = with_time}}},
    {"launch_shape", "Launch shapes (blocks × threads) and half2, on 768×3072 elements",
     "A vectorized schedule keeps half2 only where the elements divide by blocks × threads × "
     "width. The T4's operand types are unknown, so only ratios carry over.",
     .needs = "'^launch_shape/'", .views = {LAUNCH_RULES("768x3072", "$1")},
     .fill = fill_published_shapes},
    {"launch_shape_others", "Launch shapes (blocks × threads) and half2, at other sizes",
     "No launch shape divides 311×3814.", .needs = "--full '^launch_shape/'",
     .views = {LAUNCH_RULES("!(768x3072)", "$1 $4")}},
    {"half8", "Three ways to move eight halves",
     "A copy, and a copy with half2 arithmetic in between, through each 16-byte form.",
     .needs = "'^half8/'",
     .views = {{"half8/*/*/*/dram", "From DRAM, $3 elements", "$1", "$2", .unit = "GB/s",
                .adjust = with_load_width},
               {"half8/*/*/*/l2", "From the L2, $3 elements", "$1", "$2", .unit = "GB/s",
                .adjust = only_from_l2}}},
    {"broadcast", "In-place broadcast add",
     "a[i][j][k] += b[i][k]. Bandwidth counts the least traffic: a twice, and b once.",
     .needs = "'^broadcast/'", .note = "60000x20x64 elements, where no other shape is given.",
     .views = {TIME_AND_BANDWIDTH("broadcast/*/*/60000x20x64/dram", "$1", "$2"),
               TIME_AND_BANDWIDTH("broadcast/*/*/!(60000x20x64)/dram", "$1 $3", "$2")}},
    {"stencil", "Red-black stencil, one sweep",
     "Bandwidth counts the least traffic that a sweep needs. half and half2 are the plain pair, in "
     "which each of a thread's steps waits for memory; half2 halves the threads, and not the "
     "waits. "
     "tuned gives the same bits.",
     .needs = "'^stencil/'", .note = "80x80x32x96 points, where no other shape is given.",
     .views = {TIME_AND_BANDWIDTH("stencil/*/80x80x32x96/dram", NULL, "$1"),
               TIME_AND_BANDWIDTH("stencil/*/!(80x80x32x96)/dram", "$2", "$1")}},
    {"roofline", "Roofline",
     "The curves are a streaming kernel with more and more FMAs an element. A kernel's distance "
     "below them bounds what tuning could still gain; mul, at 768×3072, also pays for its launch.",
     .needs = "--full '^(roofline|injective|broadcast|stencil)/'",
     .views = {{"roofline/*/*/*/dram", .variant = "$1", .role = ROLE_CURVE, .unit = "TFLOP/s",
                .adjust = by_intensity},
               ON_ROOFLINE("injective/mul/@(half|float)/768x3072/dram", "$2", "mul, $2"),
               ON_ROOFLINE("injective/mul/tuned/768x3072/dram", "half2", "mul, tuned"),
               ON_ROOFLINE("broadcast/half/flat/60000x20x64/dram", "half", "broadcast, flat"),
               ON_ROOFLINE("broadcast/half/tuned/60000x20x64/dram", "half2", "broadcast, tuned"),
               ON_ROOFLINE("stencil/@(half|half2|float)/80x80x32x96/dram", "$1", "stencil, $1"),
               ON_ROOFLINE("stencil/tuned/80x80x32x96/dram", "half2", "stencil, tuned")}},

    {"error_half", "Error against input: half",
     "The largest error over all inputs of each power of two, of either sign, that have a finite "
     "result.",
     "Accuracy and energy", "'^accuracy/'",
     .views = {{"accuracy/*/half", "$1", .role = ROLE_CURVE, .unit = "ulp", .adjust = by_binade}}},
    {"error_bf16", "Error against input: bf16",
     "As for half. An error of tens of ulp is a subnormal that was flushed to zero.",
     .needs = "'^accuracy/'",
     .views = {{"accuracy/*/bf16", "$1", .role = ROLE_CURVE, .unit = "ulp", .adjust = by_binade}}},
    {"accuracy_speed", "Accuracy against speed",
     "Up is faster, and left is more accurate. An error above 0.5 ulp follows the name.",
     .needs = "'^(accuracy|throughput)/'",
     .views = {{"throughput/*/@(half|bf16)", "$2", .row = "$1", .role = ROLE_POINT,
                .unit = UNIT_RESULTS_PER_CLOCK, .adjust = by_error}}},
    {"energy", "Energy of sustained arithmetic",
     "The whole card's energy for a floating-point operation; an FMA counts two. Random operands "
     "switch more transistors than zeros.",
     .needs = "--full '^energy/'", .note = "The whole card's energy, idle draw included.",
     .views = {ENERGY("Energy (pJ/FLOP)", "pJ", NULL), ENERGY("Power (W)", "W", "energy/watts"),
               ENERGY("Rate (TFLOP/s)", "TFLOP/s", "energy/teraflops"),
               ENERGY("Clock (MHz)", "MHz", "energy/clock_mhz")}},

    {"driver", "What the driver costs",
     "Timed on the host, so its processor counts too. launch_rate is the time for one of many "
     "launches in a row; graph_launch is for a whole graph.",
     "Drivers", "'^driver/'", .dots = true,
     .views = {{"driver/*", .row = "$1", .unit = UNIT_MICROSECONDS}}},
    {"history", "Benchmarks across drivers",
     "Those that moved most come first. `halfmark history` gives each move's cause.",
     .needs = "-o DIR/", .fill = fill_history, .all_runs = true},
    {0},
};
