// Reads CSV as RFC 4180 has it: a quoted cell may hold commas, line ends and doubled quotes.
#pragma once
#include <stddef.h>

// Cuts the row at *text into cells, in place, and moves *text to the next row. Stores the first
// `most` cells, and returns how many there were: 0 at the end of the text.
size_t csv_read_row(char **text, const char *cells[], size_t most);
