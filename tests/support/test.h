// What every test file includes. A file ends with TEST_GROUP, and is picked up from its folder.
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

struct test_group {
    const char *name;
    const struct CMUnitTest *tests;
    size_t count;
    bool needs_gpu;
};

void test_group_register(struct test_group group);

#define REGISTER_GROUP(name, needs_gpu, ...)                                                       \
    __attribute__((constructor)) static void register_tests(void) {                                \
        static const struct CMUnitTest tests[] = {__VA_ARGS__};                                    \
        test_group_register(                                                                       \
            (struct test_group){name, tests, sizeof tests / sizeof *tests, needs_gpu});            \
    }

// TEST_GROUP("shape", cmocka_unit_test(parses_sizes), ...). `make test ONLY=shape` runs just that.
#define TEST_GROUP(name, ...) REGISTER_GROUP(name, false, __VA_ARGS__)
#define GPU_TEST_GROUP(name, ...) REGISTER_GROUP(name, true, __VA_ARGS__)

#define TEST(name) static void name(__attribute__((unused)) void **state)

// cmocka does not say how many tests skipped themselves, so they are counted here.
void count_skip(void);
#undef skip
#define skip() (count_skip(), _skip(__FILE__, __LINE__))

// A NaN is near nothing.
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

// Text that lives until the group ends.
char *test_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *test_keep(char *text);

// Each group runs in a process of its own, in an empty folder that is removed afterwards. These
// give the absolute paths of files in the source tree, and beside the test program under build/.
const char *source_path(const char *relative);
const char *built_path(const char *relative);

// The whole file, which must exist.
char *read_text(const char *path);
void write_text(const char *path, const char *text);
