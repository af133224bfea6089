// Writes HTML in which text stays text.
#pragma once
#include <stdio.h>

// Prints `markup`, with the next text, escaped, in place of each $. NULL prints as nothing.
#define HTML(out, markup, ...) write_html(out, markup, (const char *const[]){__VA_ARGS__})
void write_html(FILE *out, const char *markup, const char *const texts[]);

// Escapes one text, in which `backticks` mark code.
void write_prose(FILE *out, const char *text);
