#include "harness/report/answers.h"

#include "harness/report/adjustments.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Figures nearer than this count as alike.
static const double alike = 1.05;

struct answer {
    struct report *report;
    const struct card *card;
    const char *text;
    bool throttled, partial;
};

// Adds to the answer, unless one of the figures that the words rest on is missing. In `words`,
// # stands for the next figure to three digits, and ~ for it as a whole number.
#define SAY(answer, words, ...)                                                                    \
    say(answer, words, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

static bool say(struct answer *answer, const char *words, const double *figures, size_t count) {
    const char *text = answer->text;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(figures[i])) {
            answer->partial = true;
            return false;
        }
        int length = (int)strcspn(words, "#~");
        text = report_text(answer->report, "%s%.*s%s", text, length, words,
                           words[length] == '#' ? report_number(answer->report, figures[i])
                                                : report_text(answer->report, "%.0f", figures[i]));
        words += length + 1;
    }
    answer->text = report_text(answer->report, "%s%s", text, words);
    return true;
}

#define WORDS(answer, ...) report_text((answer)->report, __VA_ARGS__)

static double figure_of(struct answer *answer, const struct record *record, const char *unit) {
    struct point point = point_measured(answer->card, record, unit);
    answer->throttled |= point.throttled;
    return point.figure.value;
}

#define FIGURE(answer, unit, ...) figure_of(answer, card_record((answer)->card, __VA_ARGS__), unit)

static double fact_of(const struct record *record, const char *path) {
    return record && record->outcome == OUTCOME_OK ? plausible(fact_number(record->facts, path))
                                                   : NAN;
}

static double percent_of_bus(struct answer *answer, const struct record *record) {
    return 100 * figure_of(answer, record, "GB/s") / card_bus_rate(answer->card);
}

static void half_against_float(struct answer *answer) {
    static const char *const types[] = {"half", "half2", "float"};
    static const char *const verdicts[] = {"No", "Only in latency", "Only in throughput", "Yes"};
    enum { HALF, HALF2, FLOAT };
    double cycles[3], rate[3];
    for (int i = HALF; i <= FLOAT; i++) {
        cycles[i] = FIGURE(answer, UNIT_CYCLES, "latency/fma/%s", types[i]);
        rate[i] = FIGURE(answer, UNIT_RESULTS_PER_CLOCK, "throughput/fma/%s", types[i]);
    }
    bool later = cycles[HALF] > alike * cycles[FLOAT], fewer = alike * rate[HALF] < rate[FLOAT];
    if (!isnan(cycles[HALF] + cycles[FLOAT] + rate[HALF] + rate[FLOAT]))
        answer->text = WORDS(answer, "%s%s. ", verdicts[later + 2 * fewer],
                             rate[HALF2] > alike * rate[FLOAT] ? ", and half2 outruns float" : "");
    SAY(answer, "A dependent FMA takes # cycles in half, # in half2 and # in float. ", cycles[HALF],
        cycles[HALF2], cycles[FLOAT]);
    SAY(answer, "Against float's # results/clk/SM, half delivers #× and half2 #×. ", rate[FLOAT],
        rate[HALF] / rate[FLOAT], rate[HALF2] / rate[FLOAT]);
}

// The first of the fastest among the records that match, or NULL.
static const struct record *fastest_of(struct answer *answer, const char *pattern) {
    const struct result *result = answer->card->result;
    const struct record *fastest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < result->record_count; i++) {
        if (!name_matches(pattern, result->records[i]->name))
            continue;
        double time = figure_of(answer, result->records[i], UNIT_MICROSECONDS);
        answer->partial |= isnan(time);
        if (time < least)
            least = time, fastest = result->records[i];
    }
    return fastest;
}

#define MUL_SHAPES(rule) "launch_shape/mul/" rule "/+([0-9x])/768x3072/dram"

// What one rule makes of a multiply's launch shapes.
struct shapes {
    double count, packed; // all, and those that keep half2
    const char *packed_names;
    double fallback_time; // the mean over those that fall back at width 4
};

static struct shapes shapes_under(struct answer *answer, const char *rule) {
    struct shapes shapes = {.packed_names = ""};
    const struct result *result = answer->card->result;
    double fallbacks = 0;
    for (size_t i = 0; i < result->record_count && shapes.count < 16; i++) {
        const struct record *base = result->records[i];
        if (!name_matches(MUL_SHAPES("width4"), base->name))
            continue;
        const char *shape = name_part(answer->report, base->name, 3);
        const struct record *record =
            card_record(answer->card, "launch_shape/mul/%s/%s/768x3072/dram", rule, shape);
        if (!record || record->outcome != OUTCOME_OK || !fact_text(record->facts, "launch/path"))
            return (struct shapes){NAN, NAN, "", NAN};
        if (!fell_back(record))
            shapes.packed_names =
                WORDS(answer, "%s%s%s", shapes.packed_names, shapes.packed ? ", " : "", shape);
        shapes.packed += !fell_back(record);
        if (fell_back(base))
            shapes.fallback_time += figure_of(answer, record, UNIT_MICROSECONDS), fallbacks++;
        shapes.count++;
    }
    shapes.count = shapes.count ? shapes.count : NAN;
    shapes.fallback_time /= fallbacks;
    return shapes;
}

// Shapes differ in more than their path, so each is set against itself under the other rules.
static void launch_shapes(struct answer *answer) {
    struct shapes four = shapes_under(answer, "width4"), two = shapes_under(answer, "width2"),
                  lifted = shapes_under(answer, "lifted");
    if (!SAY(
            answer,
            WORDS(answer,
                  "One whose blocks × threads × width divides the element count: for a multiply of "
                  "768×3072 at width 4, ~ of ~ shapes (%s). ",
                  four.packed ? four.packed_names : "none"),
            four.packed, four.count))
        return;
    SAY(answer,
        "The others run scalar code in # µs on average, and take # µs with the guard lifted (half2 "
        "in ~ shapes). ",
        four.fallback_time, lifted.fallback_time, lifted.packed);
    SAY(answer, "At width 2 (half2 in ~) they take # µs. ", two.packed, two.fallback_time);
    const struct record *fastest = fastest_of(answer, MUL_SHAPES("width4"));
    if (fastest)
        SAY(answer,
            WORDS(answer, "The fastest shape at width 4 is %s, in %s code: # µs. ",
                  name_part(answer->report, fastest->name, 3),
                  fell_back(fastest) ? "scalar" : "half2"),
            figure_of(answer, fastest, UNIT_MICROSECONDS));
}

static void eight_halves(struct answer *answer) {
    static const char *const forms[] = {"uint4", "eight_half", "four_half2"};
    double bits[3], warm[3], cold[3];
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        bits[i] =
            fact_of(card_record(answer->card, "half8/copy/%s/*/*", forms[i]), "code/load_bits");
        warm[i] = FIGURE(answer, "GB/s", "half8/copy/%s/*/l2", forms[i]);
        cold[i] = FIGURE(answer, "GB/s", "half8/copy/%s/*/dram", forms[i]);
    }
    if (bits[0] == 128)
        answer->text = "Move them as a uint4. ";
    SAY(answer,
        "Loads are ~ bits wide for a uint4, ~ for an aligned struct of eight half, and ~ for one "
        "of four half2. ",
        bits[0], bits[1], bits[2]);
    SAY(answer, "From the L2 they copy at ~, ~ and ~ GB/s. ", warm[0], warm[1], warm[2]);
    SAY(answer, "From DRAM they copy at ~, ~ and ~ GB/s. ", cold[0], cold[1], cold[2]);
}

// The shape in part `part` of the first name that matches: the standard one if the card has it.
static const char *shape_measured(struct answer *answer, const char *family, const char *standard,
                                  int part) {
    const struct record *record = card_record(answer->card, "%s/%s/dram", family, standard);
    record = record ? record : card_record(answer->card, "%s/+([0-9x])/dram", family);
    return record ? name_part(answer->report, record->name, part) : standard;
}

static void broadcast_add(struct answer *answer) {
    static const char *const types[] = {"half", "float"};
    const char *shape = shape_measured(answer, "broadcast/*/*", "60000x20x64", 3);
    for (size_t t = 0; t < COUNT_OF(types); t++) {
        const struct record *fastest =
            fastest_of(answer, WORDS(answer, "broadcast/%s/+([a-z0-9_])/%s/dram", types[t], shape));
        double least = figure_of(answer, fastest, UNIT_MICROSECONDS);
        const char *winner = fastest ? name_part(answer->report, fastest->name, 2) : "";
        if (!SAY(answer,
                 WORDS(answer, "In %s%s, the %s kernel: # µs", types[t],
                       *answer->text ? "" : WORDS(answer, " at %s", shape), winner),
                 least))
            continue;
        SAY(answer, ", ~% of the memory bus's rate", percent_of_bus(answer, fastest));
        if (!text_equal(winner, "flat"))
            SAY(answer, ", #× as fast as flat",
                FIGURE(answer, UNIT_MICROSECONDS, "broadcast/%s/flat/%s/dram", types[t], shape) /
                    least);
        answer->text = WORDS(answer, "%s. ", answer->text);
    }
}

static void stencil_gain(struct answer *answer) {
    const char *shape = shape_measured(answer, "stencil/*", "80x80x32x96", 2);
    const struct record *half = card_record(answer->card, "stencil/half/%s/dram", shape),
                        *half2 = card_record(answer->card, "stencil/half2/%s/dram", shape),
                        *tuned = card_record(answer->card, "stencil/tuned/%s/dram", shape);
    double scalar = figure_of(answer, half, UNIT_MICROSECONDS),
           packed = figure_of(answer, half2, UNIT_MICROSECONDS),
           best = figure_of(answer, tuned, UNIT_MICROSECONDS);
    double share =
        100 * fact_of(half2, "code/half2_instructions") / fact_of(half2, "code/instructions");
    if (share < 50)
        answer->text = "Most of its work is not arithmetic. ";
    SAY(answer,
        "half2 arithmetic is ~% of the kernel's instructions, and with # warps in flight on an "
        "SM (half has #) it reaches ~% of the memory bus's rate. ",
        share, fact_of(half2, "launch/warps_an_sm"), fact_of(half, "launch/warps_an_sm"),
        percent_of_bus(answer, half2));
    double saved = round(100 * (1 - packed / scalar));
    const char *gain =
        saved == 0 ? "the same time as"
                   : WORDS(answer, "%.0f%% %s time than", fabs(saved), saved > 0 ? "less" : "more");
    SAY(answer, WORDS(answer, "At %s it takes %s half (# against # µs a sweep). ", shape, gain),
        packed, scalar);
    SAY(answer, "The tuned kernel gives the same bits in # µs, at ~% of the bus's rate. ", best,
        percent_of_bus(answer, tuned));
}

const struct question questions[5] = {
    {"Is half slower than float?", "arch_latency", "/fma/", half_against_float},
    {"Which launch shape lets an injective kernel use half2?", "launch_shape", "'^launch_shape/'",
     launch_shapes},
    {"How do I load eight halves in one instruction?", "half8", "'^half8/'", eight_halves},
    {"What is the fastest in-place broadcast add?", "broadcast", "'^broadcast/'", broadcast_add},
    {"Why did half2 gain only 12% in my stencil?", "stencil", "'^stencil/'", stencil_gain},
};

const char *question_answer(const struct question *question, struct report *report,
                            const struct card *card) {
    struct answer answer = {report, card, .text = ""};
    question->compose(&answer);
    if (!*answer.text)
        return report_text(report, "No figures: `halfmark run %s` measures them.", question->needs);
    return report_text(report, "%s%s%s", answer.text,
                       answer.partial ? "Some of the figures are missing. " : "",
                       answer.throttled ? "The card was throttled." : "");
}
