#include "harness/commands/options.h"
#include "harness/support/memory.h"
#include "harness/support/random.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

struct settings {
    bool flag;
    const char *text;
    int count, colour;
    double share;
    struct option_texts many;
};

#define AT(member) offsetof(struct settings, member)

static const char *const colours[] = {"red", "green", "blue", NULL};
static const struct option_row rows[] = {
    {"flag", 'f', OPTION_FLAG, AT(flag), .help = ""},
    {"text", 't', OPTION_TEXT, AT(text), "TEXT", .help = ""},
    {"count", 0, OPTION_INTEGER, AT(count), "N", .least = 1, .most = 99},
    {"colour", 0, OPTION_CHOICE, AT(colour), "NAME", .choices = colours},
    {"share", 0, OPTION_NUMBER, AT(share), "PERCENT", .least = 0, .most = 1, .suffix = "%"},
    {"many", 0, OPTION_TEXTS, AT(many), "TEXT", .help = ""},
    {0},
};
static const struct command command = {"demo", .operands = "[A [B]]", .most_operands = 2,
                                       .options = rows};

struct words {
    char *at[40];
    int count;
};

static void add(struct words *words, const char *word) {
    words->at[words->count++] = test_text("%s", word);
}

static enum status parse(struct words *words, struct settings *settings,
                         struct parsed_arguments *parsed) {
    *settings = (struct settings){.count = 1};
    return options_parse(&command, words->count, words->at, settings, parsed);
}

static void add_option(struct words *words, const char *name, const char *value, bool joined) {
    add(words, joined ? test_text("--%s=%s", name, value) : test_text("--%s", name));
    if (!joined)
        add(words, value);
}

TEST(any_order_and_spelling_gives_the_values_written) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        struct settings wanted = {random_bits(seed, 0) % 2, test_text("-a b=%d", (int)seed),
                                  1 + (int)(random_bits(seed, 1) % 99),
                                  (int)(random_bits(seed, 2) % 3),
                                  .share = random_fraction(seed, 3)};
        const char *values[] = {wanted.text, test_text("%d", wanted.count), colours[wanted.colour],
                                test_text("%.17g%s", wanted.share, seed % 2 ? "%" : "")};
        struct words words = {{"demo"}, 1};
        for (uint64_t turn = 0; turn < 6; turn++) {
            uint64_t part = (turn * (seed % 2 ? 1 : 5) + seed / 2) % 6;
            if (part < 4)
                add_option(&words, rows[1 + part].name, values[part],
                           random_bits(seed, 4 + part) % 2);
            else
                add(&words, part == 4 ? "operand" : wanted.flag ? "-f" : "--flag=false");
        }
        struct settings got;
        struct parsed_arguments parsed;
        assert_int_equal(parse(&words, &got, &parsed), STATUS_OK);
        assert_int_equal(got.flag, wanted.flag);
        assert_string_equal(got.text, wanted.text);
        assert_int_equal(got.count, wanted.count);
        assert_int_equal(got.colour, wanted.colour);
        assert_near(got.share, wanted.share, 0);
        assert_int_equal(parsed.operand_count, 1);
        assert_string_equal(parsed.operands[0], "operand");
    }
}

TEST(random_words_are_refused_or_leave_settings_in_range) {
    static const char *const pool[] = {
        "--count", "--share", "--colour", "--many", "-t", "-f",  "-x",   "--",   "-",       "",
        "nan",     "1e999",   "0.5",      "-1",     "7",  "100", "blue", "--co", "--flag=2"};
    size_t accepted = 0;
    assert_non_null(freopen("messages", "w", stderr));
    for (uint64_t seed = 0; seed < 3000; seed++) {
        struct words words = {{"demo"}, 1};
        for (uint64_t i = 0; i < seed % 6; i++)
            add(&words, pool[random_bits(seed, i) % COUNT_OF(pool)]);
        struct settings got;
        struct parsed_arguments parsed;
        enum status status = parse(&words, &got, &parsed);
        assert_true(status == STATUS_OK || status == STATUS_BAD_INPUT);
        assert_true(got.count >= 1 && got.count <= 99 && got.share >= 0 && got.share <= 1);
        assert_true(status != STATUS_OK || parsed.operand_count <= 2);
        accepted += status == STATUS_OK;
    }
    fflush(stderr);
    size_t lines = 0;
    for (const char *at = read_text("messages"); (at = strchr(at, '\n')); at++)
        lines++;
    assert_true(accepted > 500);
    assert_int_equal(lines, 3000 - accepted);
}

TEST(bad_values_are_refused) {
    static const char *const bad[] = {
        "--count=0",   "--count=1.5",  "--count=3x", "--count=", "--share=nan", "--share=0,5",
        "--colour=re", "--flag=maybe", "--text=",    "--text",   "--other"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        struct words words = {{"demo"}, 1};
        add(&words, bad[i]);
        assert_int_equal(parse(&words, &(struct settings){0}, &(struct parsed_arguments){0}),
                         STATUS_BAD_INPUT);
    }
}

TEST(a_list_has_a_limit) {
    struct settings got;
    struct words words = {{"demo"}, 1};
    for (size_t i = 0; i < COUNT_OF(got.many.texts); i++)
        add(&words, "--many=x");
    assert_int_equal(parse(&words, &got, &(struct parsed_arguments){0}), STATUS_OK);
    assert_int_equal(got.many.count, COUNT_OF(got.many.texts));
    add(&words, "--many=x");
    assert_int_equal(parse(&words, &got, &(struct parsed_arguments){0}), STATUS_BAD_INPUT);
}

TEST_GROUP("options", cmocka_unit_test(any_order_and_spelling_gives_the_values_written),
           cmocka_unit_test(bad_values_are_refused), cmocka_unit_test(a_list_has_a_limit),
           cmocka_unit_test(random_words_are_refused_or_leave_settings_in_range))
