#include "harness/sass/schedule.h"

#include "harness/support/memory.h"
#include "harness/support/statistics.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REGISTERS = 256, PREDICATES = 8, LEAST_STEPS = 4 };

// Which registers, and after them which predicates, hold something computed from one result.
struct dependents {
    bool holds[REGISTERS + PREDICATES];
};

// The place in `holds` of the register that starts at `at`, or -1.
static int register_at(const char *operands, const char *at) {
    if ((*at != 'R' && *at != 'P') || !isdigit((unsigned char)at[1]) ||
        (at > operands && isalnum((unsigned char)at[-1])))
        return -1;
    unsigned long number = strtoul(at + 1, NULL, 10);
    return *at == 'R' ? (int)(number % REGISTERS) : REGISTERS + (int)(number % PREDICATES);
}

static bool names_any(const struct dependents *dependents, const char *from, const char *to) {
    for (const char *at = from; at < to; at++)
        if (register_at(from, at) >= 0 && dependents->holds[register_at(from, at)])
            return true;
    return false;
}

static bool depends(const struct dependents *dependents, const struct sass_instruction *on) {
    const char *sources = strchrnul(on->operands, ',');
    // What a predicate may leave unwritten keeps its old value.
    return names_any(dependents, on->predicated ? on->text : sources, strchrnul(sources, '\0'));
}

static void add_result(struct dependents *dependents, const struct sass_instruction *instruction) {
    // An atomic names a predicate that it does not set ahead of its result.
    const char *result = instruction->operands + strspn(instruction->operands, "PT, ");
    int place = register_at(instruction->operands, *result == 'R' ? result : instruction->operands);
    if (place < 0)
        return;
    dependents->holds[place] = true;
    // A matrix result fills the registers after the one that is named.
    if (strstr(instruction->opcode, "MMA.") && !sass_opcode_in(instruction->opcode, "HFMA2"))
        for (int next = place + 1; next < place + 4 && next < REGISTERS; next++)
            dependents->holds[next] = true;
}

static bool feeds(const struct sass_kernel *kernel, size_t from, size_t to) {
    struct dependents dependents = {0};
    add_result(&dependents, &kernel->instructions[from]);
    for (size_t at = from + 1; at < to; at++)
        if (depends(&dependents, &kernel->instructions[at]))
            add_result(&dependents, &kernel->instructions[at]);
    return depends(&dependents, &kernel->instructions[to]);
}

// The index of each step's first instruction of the chain's opcodes, for the caller to free. NULL
// if they do not divide among the steps.
static size_t *step_starts(const struct sass_kernel *kernel, const struct sass_chain *chain) {
    size_t count = sass_count(kernel, chain->span, chain->opcodes), seen = 0;
    if (!chain->steps || !count || count % chain->steps)
        return NULL;
    size_t a_step = count / chain->steps, *starts = allocate(chain->steps, sizeof *starts);
    for (size_t at = chain->span.first; at < chain->span.end; at++) {
        if (!sass_opcode_in(kernel->instructions[at].opcode, chain->opcodes))
            continue;
        if (seen % a_step == 0)
            starts[seen / a_step] = at;
        seen++;
    }
    return starts;
}

bool chain_is_dependent(const struct sass_kernel *kernel, const struct sass_chain *chain) {
    size_t *starts = step_starts(kernel, chain);
    bool dependent = starts != NULL;
    for (size_t step = 1; dependent && step < chain->steps; step++)
        dependent = feeds(kernel, starts[step - 1], starts[step]);
    free(starts);
    return dependent;
}

bool schedule_is_steady(int steps, double instructions_a_step) {
    enum { LONGEST_STEP = 3, SHORTEST_LOOP = 32 };
    return steps >= SHORTEST_LOOP && round(instructions_a_step) <= LONGEST_STEP;
}

// A warp that yields cannot issue in the very next cycle.
static int issue_cycles(const struct sass_instruction *instruction) {
    return instruction->stall + (instruction->stall == 1 && instruction->yields);
}

// INFINITY where the time is not fixed.
static double stall_sum(const struct sass_kernel *kernel, size_t from, size_t to) {
    double cycles = 0;
    for (size_t at = from; at < to; at++)
        cycles += kernel->instructions[at + 1].wait_mask ? INFINITY
                                                         : issue_cycles(&kernel->instructions[at]);
    return cycles;
}

static bool has_fixed_timing(const struct sass_kernel *kernel, const struct sass_chain *chain,
                             struct sass_span steps) {
    for (size_t at = steps.first; at < steps.end; at++) {
        const struct sass_instruction *instruction = &kernel->instructions[at];
        if (instruction->scoreboard && sass_opcode_in(instruction->opcode, chain->opcodes))
            return false;
    }
    return !sass_count(kernel, steps, "BRA|BRX|CAL|CALL|SYNC|BSYNC|DEPBAR|BAR|WARPSYNC");
}

// Steps are taken in pairs, because they may alternate between two pipes. The median passes over
// the few that ptxas stretches to fit the loop in.
double chain_scheduled_cycles(const struct sass_kernel *kernel, const struct sass_chain *chain) {
    if (chain->steps < LEAST_STEPS || !chain_is_dependent(kernel, chain))
        return NAN;
    size_t *starts = allocated(step_starts(kernel, chain)), pairs = chain->steps - 2;
    double *cycles = allocate(pairs, sizeof *cycles);
    for (size_t step = 0; step < pairs; step++)
        cycles[step] = stall_sum(kernel, starts[step], starts[step + 2]) / 2;
    sort_ascending(cycles, pairs);
    bool tells = isfinite(cycles[pairs * 3 / 4]) &&
                 has_fixed_timing(kernel, chain, (struct sass_span){starts[0], starts[pairs + 1]});
    double typical = tells ? cycles[(pairs - 1) / 2] : NAN;
    free(cycles);
    free(starts);
    return typical;
}
