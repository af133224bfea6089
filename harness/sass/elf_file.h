// Reads 64-bit ELF files that are held in memory, and may be damaged.
#pragma once
#include "harness/support/asset.h"

#include <stdbool.h>
#include <stdint.h>

// The contents of the section named `prefix` + `name`, inside `file`; empty if there is none.
struct bytes elf_section(struct bytes file, const char *prefix, const char *name);

// The name at `offset` in a string table; "" if there is none.
const char *elf_name(struct bytes table, uint64_t offset);

// Copies `size` bytes from `offset`. False if they are not all there.
bool elf_read(struct bytes bytes, uint64_t offset, void *to, size_t size);
