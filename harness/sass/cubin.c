#include "harness/sass/cubin.h"

#include "harness/support/text.h"

#include <elf.h>
#include <string.h>
#include <xxhash.h>

// .nv.info is a row of these. The sized format is followed by `size` bytes.
struct attribute {
    uint8_t format, name;
    uint16_t size;
};

enum { SIZED_FORMAT = 4, REGISTER_COUNT = 0x2f, MOST_REGISTERS = 255 };

static bool holds(struct bytes bytes, uint64_t offset, uint64_t size) {
    return bytes.data && offset <= bytes.size && size <= bytes.size - offset;
}

static bool read_at(struct bytes bytes, uint64_t offset, void *to, size_t size) {
    return holds(bytes, offset, size) && memcpy(to, bytes.data + offset, size);
}

// `cubin` ends with a NUL, so every name in it does.
static const char *name_at(struct bytes names, uint64_t offset) {
    return holds(names, offset, 1) ? names.data + offset : "";
}

static bool read_section(struct bytes cubin, const Elf64_Ehdr *header, size_t index,
                         Elf64_Shdr *section) {
    return index < header->e_shnum &&
           read_at(cubin, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

static struct bytes contents(struct bytes cubin, const Elf64_Shdr *section) {
    if (!holds(cubin, section->sh_offset, section->sh_size))
        return (struct bytes){0};
    return (struct bytes){cubin.data + section->sh_offset, section->sh_size};
}

// The contents of the section named `prefix` + `name`; empty if there is none.
static struct bytes find_section(struct bytes cubin, const char *prefix, const char *name) {
    Elf64_Ehdr header;
    Elf64_Shdr section;
    if (!read_at(cubin, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        !read_section(cubin, &header, header.e_shstrndx, &section))
        return (struct bytes){0};
    struct bytes names = contents(cubin, &section);
    for (size_t i = 0; read_section(cubin, &header, i, &section); i++) {
        const char *label = name_at(names, section.sh_name);
        if (text_starts_with(label, prefix) && text_equal(label + strlen(prefix), name))
            return contents(cubin, &section);
    }
    return (struct bytes){0};
}

bool cubin_kernel_hash(struct bytes cubin, const char *kernel, uint64_t *hash) {
    struct bytes code = find_section(cubin, ".text.", kernel);
    *hash = XXH3_64bits(code.data, code.size);
    return code.data != NULL;
}

int cubin_kernel_registers(struct bytes cubin, const char *kernel) {
    struct bytes info = find_section(cubin, ".nv.info", ""),
                 symbols = find_section(cubin, ".symtab", ""),
                 names = find_section(cubin, ".strtab", "");
    struct attribute attribute;
    for (size_t at = 0; read_at(info, at, &attribute, sizeof attribute);) {
        at += sizeof attribute;
        struct {
            uint32_t symbol, registers;
        } count;
        Elf64_Sym symbol;
        if (attribute.name == REGISTER_COUNT && read_at(info, at, &count, sizeof count) &&
            read_at(symbols, count.symbol * sizeof symbol, &symbol, sizeof symbol) &&
            text_equal(name_at(names, symbol.st_name), kernel))
            return count.registers <= MOST_REGISTERS ? (int)count.registers : 0;
        at += attribute.format == SIZED_FORMAT ? attribute.size : 0;
    }
    return 0;
}
