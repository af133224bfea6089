#include "harness/sass/elf_file.h"

#include "harness/support/text.h"

#include <elf.h>
#include <string.h>

static bool holds(struct bytes bytes, uint64_t offset, uint64_t size) {
    return bytes.data && offset <= bytes.size && size <= bytes.size - offset;
}

bool elf_read(struct bytes bytes, uint64_t offset, void *to, size_t size) {
    return holds(bytes, offset, size) && memcpy(to, bytes.data + offset, size);
}

const char *elf_name(struct bytes table, uint64_t offset) {
    return holds(table, offset, 1) && !table.data[table.size - 1] ? table.data + offset : "";
}

static bool read_section(struct bytes file, const Elf64_Ehdr *header, size_t index,
                         Elf64_Shdr *section) {
    return index < header->e_shnum &&
           elf_read(file, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

static struct bytes contents(struct bytes file, const Elf64_Shdr *section) {
    if (!holds(file, section->sh_offset, section->sh_size))
        return (struct bytes){0};
    return (struct bytes){file.data + section->sh_offset, section->sh_size};
}

struct bytes elf_section(struct bytes file, const char *prefix, const char *name) {
    Elf64_Ehdr header;
    Elf64_Shdr section;
    if (!elf_read(file, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        !read_section(file, &header, header.e_shstrndx, &section))
        return (struct bytes){0};
    struct bytes names = contents(file, &section);
    for (size_t i = 0; read_section(file, &header, i, &section); i++) {
        const char *label = elf_name(names, section.sh_name);
        if (text_starts_with(label, prefix) && text_equal(label + strlen(prefix), name))
            return contents(file, &section);
    }
    return (struct bytes){0};
}
