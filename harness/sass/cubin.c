#include "harness/sass/cubin.h"

#include "harness/support/text.h"

#include <elf.h>
#include <string.h>
#include <xxhash.h>

static bool holds(struct bytes bytes, uint64_t offset, uint64_t size) {
    return offset <= bytes.size && size <= bytes.size - offset;
}

static bool read_section(struct bytes cubin, const Elf64_Ehdr *header, size_t index,
                         Elf64_Shdr *section) {
    if (index >= header->e_shnum || !holds(cubin, header->e_shoff, (index + 1) * sizeof *section))
        return false;
    memcpy(section, cubin.data + header->e_shoff + index * sizeof *section, sizeof *section);
    return true;
}

// The contents of the section named `prefix` + `name`; empty if there is none.
static struct bytes find_section(struct bytes cubin, const char *prefix, const char *name) {
    Elf64_Ehdr header;
    Elf64_Shdr names, section;
    if (cubin.size < sizeof header || memcmp(cubin.data, ELFMAG, SELFMAG) != 0)
        return (struct bytes){0};
    memcpy(&header, cubin.data, sizeof header);
    if (!read_section(cubin, &header, header.e_shstrndx, &names))
        return (struct bytes){0};
    for (size_t i = 0; read_section(cubin, &header, i, &section); i++) {
        if (!holds(cubin, names.sh_offset, section.sh_name) ||
            !holds(cubin, section.sh_offset, section.sh_size))
            continue;
        const char *label = cubin.data + names.sh_offset + section.sh_name;
        if (text_starts_with(label, prefix) && text_equal(label + strlen(prefix), name))
            return (struct bytes){cubin.data + section.sh_offset, section.sh_size};
    }
    return (struct bytes){0};
}

bool cubin_kernel_hash(struct bytes cubin, const char *kernel, uint64_t *hash) {
    struct bytes code = find_section(cubin, ".text.", kernel);
    *hash = XXH3_64bits(code.data, code.size);
    return code.data != NULL;
}
