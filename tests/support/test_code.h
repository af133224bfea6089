// The machine code of tests/kernels/, which is built beside the tests and not into the program.
#pragma once
#include "harness/sass/audit.h"

// Runs the statement after it for each architecture of this build.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FOR_EACH_ARCH(arch) for (int arch = next_arch(0); arch; arch = next_arch(arch))
int next_arch(int after);
int newest_arch(void);

// Skips the test if the build lacks it.
void require_arch(int arch);

// `ending` is "cubin" or "sass".
const char *test_code_path(const char *module, int arch, const char *ending);

// Audits a kernel with `judge`, which is given `detail` in its benchmark and may be NULL. The audit
// lives until the next call.
const struct audit *test_audit(const char *module, int arch, const char *kernel,
                               void (*judge)(const struct benchmark *, struct audit *),
                               const void *detail);
