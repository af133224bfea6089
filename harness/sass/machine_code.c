#include "harness/sass/machine_code.h"

#include "harness/support/memory.h"
#include "harness/support/process.h"
#include "harness/support/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct machine_code *indexed(int arch, struct bytes cubin, struct bytes listing) {
    struct machine_code *code = allocate(1, sizeof *code);
    *code = (struct machine_code){.arch = arch, .cubin = cubin, .listing = listing};
    for (char *at = listing.data; at && (at = memmem(at, listing.size - (size_t)(at - listing.data),
                                                     SASS_HEADING, strlen(SASS_HEADING)));
         at++)
        *APPEND(code->headings, code->kernel_count) = at;
    return code;
}

struct machine_code *machine_code_built_in(const char *module, int arch) {
    struct bytes cubin = asset_read("code/sm_%d/%s.cubin", arch, module);
    return cubin.data ? indexed(arch, cubin, asset_read("code/sm_%d/%s.sass", arch, module)) : NULL;
}

static struct bytes disassemble(struct bytes cubin) {
    struct bytes listing = {0};
    // A file in memory, which the child inherits, leaves nothing behind if we are killed.
    int file = memfd_create("cubin", 0);
    char *path = text_format("/proc/self/fd/%d", file);
    struct process cuobjdump;
    if (write(file, cubin.data, cubin.size) == (ssize_t)cubin.size &&
        process_start(&cuobjdump, (const char *[]){"cuobjdump", "-sass", path, NULL}, NULL)) {
        size_t room = 0;
        ssize_t size = getdelim(&listing.data, &room, '\0', cuobjdump.output);
        listing.size = (size_t)size;
        if (process_wait(&cuobjdump) != 0 || size <= 0) {
            free(listing.data);
            listing = (struct bytes){0};
        }
    }
    free(path);
    close(file);
    return listing;
}

struct machine_code *machine_code_from_cubin(struct bytes cubin, int arch) {
    return indexed(arch, cubin, disassemble(cubin));
}

bool machine_code_kernel(const struct machine_code *code, const char *name,
                         struct sass_kernel *kernel) {
    *kernel = (struct sass_kernel){0};
    char *heading = text_format(SASS_HEADING "%s\n", name), *start = NULL;
    for (size_t i = 0; i < code->kernel_count && !start; i++)
        if (text_starts_with(code->headings[i], heading))
            start = code->headings[i];
    free(heading);
    if (!start)
        return false;
    size_t size = code->listing.size - (size_t)(start - code->listing.data);
    struct sass_reader reader = {.in = allocated(fmemopen(start, size, "r")), .arch = code->arch};
    bool found = sass_read_kernel(&reader, kernel);
    fclose(reader.in);
    return found;
}

void machine_code_free(struct machine_code *code) {
    if (!code)
        return;
    free(code->cubin.data);
    free(code->listing.data);
    free(code->headings);
    free(code);
}
