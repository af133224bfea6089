// The fact "opcodes" of a benchmark's code, in the order that people read it.
#pragma once
#include <json-c/json_object.h>
#include <stddef.h>

struct opcode_count {
    const char *opcode; // lives as long as the fact
    int count;
};

// The most frequent first, and equals by name. What is no positive count is left out. The caller
// frees the array.
struct opcode_count *opcodes_by_frequency(json_object *opcodes, size_t *count);
