#include "harness/report/answers.h"

#include "harness/report/adjustments.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// Figures nearer than this count as alike.
static const double alike = 1.05;

struct answer {
    struct report *report;
    const struct card *card;
    const char *text;     // the finished sentences
    const char *sentence; // the one being built
    bool throttled, partial;
};

#define WORDS(answer, ...) report_text((answer)->report, __VA_ARGS__)

// Adds a clause to the sentence, unless one of the figures that it rests on is missing. `joint`
// ties it to any clause before it. In `words`, # stands for the next figure to three digits, and ~
// for it as a whole number.
#define SAY(answer, joint, words, ...)                                                             \
    say(answer, joint, words, (const double[]){__VA_ARGS__},                                       \
        COUNT_OF(((const double[]){__VA_ARGS__})))

static bool say(struct answer *answer, const char *joint, const char *words, const double *figures,
                size_t count) {
    const char *text = WORDS(answer, "%s%s", answer->sentence, *answer->sentence ? joint : "");
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(figures[i])) {
            answer->partial = true;
            return false;
        }
        int length = (int)strcspn(words, "#~");
        text = WORDS(answer, "%s%.*s%s", text, length, words,
                     words[length] == '#' ? report_number(answer->report, figures[i])
                                          : WORDS(answer, "%.0f", figures[i]));
        words += length + 1;
    }
    answer->sentence = WORDS(answer, "%s%s", text, words);
    return true;
}

static void end_sentence(struct answer *answer) {
    const char *sentence = answer->sentence;
    if (*sentence)
        answer->text = WORDS(answer, "%s%s%c%s.", answer->text, *answer->text ? " " : "",
                             toupper((unsigned char)*sentence), sentence + 1);
    answer->sentence = "";
}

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

enum { HALF, HALF2, FLOAT, TYPE_COUNT };

static void say_latency(struct answer *answer, const double cycles[TYPE_COUNT]) {
    if (SAY(answer, ": ", "a dependent FMA takes # cycles in half, # in float", cycles[HALF],
            cycles[FLOAT]))
        SAY(answer, " and ", "# in half2", cycles[HALF2]);
    end_sentence(answer);
}

static void say_throughput(struct answer *answer, const double rate[TYPE_COUNT]) {
    if (SAY(answer, ": ", "scalar half delivers #× float's # results/clk/SM",
            rate[HALF] / rate[FLOAT], rate[FLOAT]))
        SAY(answer, ", and ", "half2 #×", rate[HALF2] / rate[FLOAT]);
    end_sentence(answer);
}

// The figures that the verdict rests on follow it at once.
static void half_against_float(struct answer *answer) {
    static const char *const types[] = {"half", "half2", "float"};
    static const char *const verdicts[] = {"No", "Only in latency", "Only in throughput", "Yes"};
    double cycles[TYPE_COUNT], rate[TYPE_COUNT];
    for (int i = 0; i < TYPE_COUNT; i++) {
        cycles[i] = FIGURE(answer, UNIT_CYCLES, "latency/fma/%s", types[i]);
        rate[i] = FIGURE(answer, UNIT_RESULTS_PER_CLOCK, "throughput/fma/%s", types[i]);
    }
    bool later = cycles[HALF] > alike * cycles[FLOAT], fewer = alike * rate[HALF] < rate[FLOAT];
    if (!isnan(cycles[HALF] + cycles[FLOAT] + rate[HALF] + rate[FLOAT]))
        answer->sentence = verdicts[later + 2 * fewer];
    if (fewer)
        say_throughput(answer, rate);
    say_latency(answer, cycles);
    if (!fewer)
        say_throughput(answer, rate);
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
    answer->partial |= card_lacks(answer->report, answer->card, pattern) > 0;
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
    if (!SAY(answer, "",
             WORDS(answer,
                   "one whose blocks × threads × width divides the element count: for a multiply "
                   "of 768×3072, ~ of ~ shapes at width 4 (%s)",
                   four.packed ? four.packed_names : "none"),
             four.packed, four.count))
        return;
    SAY(answer, ", and ", "~ at width 2", two.packed);
    end_sentence(answer);
    if (four.packed < four.count)
        SAY(answer, "",
            "at width 4 the rest run scalar code, in # µs on average against # with the guard "
            "lifted",
            four.fallback_time, lifted.fallback_time);
    const struct record *fastest = fastest_of(answer, MUL_SHAPES("width4"));
    if (fastest)
        SAY(answer, "; ",
            WORDS(answer, "the fastest of all ~ is %s (%s, # µs)",
                  name_part(answer->report, fastest->name, 3),
                  fell_back(fastest) ? "scalar" : "half2"),
            four.count, figure_of(answer, fastest, UNIT_MICROSECONDS));
}

static void eight_halves(struct answer *answer) {
    static const char *const forms[] = {"uint4", "eight_half", "four_half2"};
    double bits[3], warm[3], cold[3];
    bool in_l2 = true;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct record *record = card_record(answer->card, "half8/copy/%s/*/l2", forms[i]);
        in_l2 &= !record || !record_outgrows_l2(record);
        warm[i] = figure_of(answer, record, "GB/s");
        cold[i] = FIGURE(answer, "GB/s", "half8/copy/%s/*/dram", forms[i]);
        bits[i] =
            fact_of(card_record(answer->card, "half8/copy/%s/*/*", forms[i]), "code/load_bits");
    }
    if (bits[0] == 128)
        answer->sentence = "move them as a uint4";
    const char *subject =
        SAY(answer, ": ",
            "loads are ~ bits wide for a uint4, ~ for an aligned struct of eight half, and ~ for "
            "one of four half2",
            bits[0], bits[1], bits[2])
            ? "the three"
            : "uint4, eight_half and four_half2";
    end_sentence(answer);
    bool from_dram = SAY(answer, "", WORDS(answer, "%s copy at ~, ~ and ~ GB/s from DRAM", subject),
                         cold[0], cold[1], cold[2]);
    if (in_l2)
        SAY(answer, ", and ",
            WORDS(answer, "%s%sat ~, ~ and ~ GB/s from the L2", from_dram ? "" : subject,
                  from_dram ? "" : " copy "),
            warm[0], warm[1], warm[2]);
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
        if (!SAY(answer, "",
                 WORDS(answer, "in %s%s, the %s kernel: # µs", types[t],
                       *answer->text ? "" : WORDS(answer, " at %s", shape), winner),
                 least))
            continue;
        SAY(answer, ", ", "~% of the memory bus's rate", percent_of_bus(answer, fastest));
        if (!text_equal(winner, "flat"))
            SAY(answer, ", ", "#× as fast as flat",
                FIGURE(answer, UNIT_MICROSECONDS, "broadcast/%s/flat/%s/dram", types[t], shape) /
                    least);
        end_sentence(answer);
    }
}

// A share of instructions does not tell what a kernel waits for: on sm_61 a few half2 instructions
// take nearly all the time. Its rates against the card's two roofs do.
static const char *stencil_limit(struct answer *answer, const struct record *half2) {
    const struct result *result = answer->card->result;
    const struct record *roof = result_find(result, "throughput/fma/half2");
    double of_bus = percent_of_bus(answer, half2), of_arithmetic = NAN;
    if (roof && roof->outcome == OUTCOME_OK)
        of_arithmetic = 100 * figure_of(answer, half2, "TFLOP/s") / result_teraflops(result, roof);
    if (of_bus >= 70)
        return "it is near the memory roof";
    if (of_arithmetic >= 50)
        return "this card's slow half2 arithmetic holds it back";
    return of_bus < 50 && of_arithmetic < 25 ? "it is limited by neither arithmetic nor bandwidth"
                                             : "";
}

static void stencil_gain(struct answer *answer) {
    const char *shape = shape_measured(answer, "stencil/*", "80x80x32x96", 2);
    const struct record *half = card_record(answer->card, "stencil/half/%s/dram", shape),
                        *half2 = card_record(answer->card, "stencil/half2/%s/dram", shape),
                        *tuned = card_record(answer->card, "stencil/tuned/%s/dram", shape);
    answer->sentence = stencil_limit(answer, half2);
    SAY(answer, ": ", "half2 arithmetic is ~% of the instructions in the kernel's code",
        100 * fact_of(half2, "code/half2_instructions") / fact_of(half2, "code/instructions"));
    SAY(answer, ", and ", "with # warps in flight on an SM it reaches ~% of the memory bus's rate",
        fact_of(half2, "launch/warps_an_sm"), percent_of_bus(answer, half2));
    end_sentence(answer);
    double scalar = figure_of(answer, half, UNIT_MICROSECONDS),
           packed = figure_of(answer, half2, UNIT_MICROSECONDS),
           saved = round(100 * (1 - packed / scalar));
    const char *gain =
        saved == 0 ? "the same time as"
                   : WORDS(answer, "%.0f%% %s time than", fabs(saved), saved > 0 ? "less" : "more");
    SAY(answer, "", WORDS(answer, "at %s half2 takes %s half (# against # µs)", shape, gain),
        packed, scalar);
    if (SAY(answer, "; ", "the tuned kernel gives the same bits in # µs",
            figure_of(answer, tuned, UNIT_MICROSECONDS)))
        SAY(answer, ", ", "at ~% of the bus's rate", percent_of_bus(answer, tuned));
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
    struct answer answer = {report, card, .text = "", .sentence = ""};
    question->compose(&answer);
    end_sentence(&answer);
    if (!*answer.text)
        return report_text(report, "No figures: `halfmark run %s` measures them.", question->needs);
    return report_text(report, "%s%s%s", answer.text,
                       answer.partial ? " [Some of the figures are missing.]" : "",
                       answer.throttled ? " [The card was throttled.]" : "");
}
