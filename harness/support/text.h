// Strings. Those returned as `char *` are the caller's to free.
#pragma once
#include "harness/support/status.h"

#include <stdarg.h>
#include <stdbool.h>

char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_vformat(const char *format, va_list arguments);
char *text_copy(const char *text);

// NULL equals only NULL.
bool text_equal(const char *left, const char *right);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

// Replaces control characters with spaces, so that text from a file cannot drive a terminal.
char *text_make_printable(char *text);

// Replaces bytes that are no UTF-8, as in a Latin-1 file name, with question marks.
char *text_make_utf8(char *text);
