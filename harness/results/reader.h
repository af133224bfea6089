// Reads halfmark's result files, and plain Google Benchmark ones.
#pragma once
#include "harness/results/result.h"
#include "harness/support/asset.h"

enum { MOST_RESULT_BYTES = 64 << 20 };

// These return NULL after a message that names the file and the cause: exit STATUS_BAD_INPUT.
struct result *result_read(const char *path);
struct result *result_parse(const char *path, struct bytes text);

// Owns `result`. Any status but STATUS_OK ends the walk.
typedef enum status result_visitor(struct result *result, void *context);

// Reads one file, or a folder's *.json files in order of name, one at a time. In a folder, hidden
// files and JSON of another kind are passed over; a damaged result, or finding none, is an error.
enum status results_visit(const char *path, result_visitor *visit, void *context);

// The same, reading ahead on several threads. The visits are still one at a time and in order, but
// several damaged files may be named.
enum status results_visit_on(int threads, const char *path, result_visitor *visit, void *context);
