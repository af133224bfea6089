#include "harness/sass/binary.h"

#include "harness/sass/cuobjdump.h"
#include "harness/support/memory.h"
#include "harness/support/text.h"

#include <errno.h>
#include <json-c/json_object.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// cuobjdump warns of each listed symbol in each cubin that lacks it, so a long list costs more than
// it saves.
enum { MOST_LISTED_BYTES = 8 << 10 };

// NOLINTNEXTLINE(bugprone-reserved-identifier): libstdc++'s, whose header is not for C
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

struct pass {
    const struct binary_query *query;
    const char *path; // starts with a folder, so that it cannot pass for an option
    size_t kernels, matches, visited;
    char listed[MOST_LISTED_BYTES]; // the symbols that match, each followed by a comma
    bool list_is_whole;
    char *symbol;           // of the latest resource line
    json_object *registers; // by symbol, for the cubin at hand
};

static char *demangled(const char *symbol) {
    // Without the prefix, a C name such as "f" would read as a type.
    char *name = text_starts_with(symbol, "_Z") ? __cxa_demangle(symbol, NULL, NULL, NULL) : NULL;
    return name ? name : text_copy(symbol);
}

static bool is_wanted(const struct name_filter *filter, const char *symbol, const char *name) {
    bool by_symbol = name_filter_takes(filter, symbol), by_name = name_filter_takes(filter, name);
    return filter->negated ? by_symbol && by_name : by_symbol || by_name;
}

// The symbol in a line of -res-usage such as "Function SYMBOL:", or NULL.
static char *resource_symbol(const char *line) {
    if (!text_starts_with(line, "Function "))
        return NULL;
    line += strlen("Function ");
    return allocated(strndup(line, strcspn(line, ":\n")));
}

static void list_symbol(struct pass *pass, const char *symbol) {
    size_t length = strlen(pass->listed), room = sizeof pass->listed - length;
    for (const char *at = pass->listed; *at; at += strcspn(at, ",") + 1)
        if (text_starts_with(at, symbol) && at[strlen(symbol)] == ',')
            return;
    if (strlen(symbol) + 2 > room)
        pass->list_is_whole = false;
    else
        snprintf(pass->listed + length, room, "%s,", symbol);
}

static void note_match(const char *line, void *context) {
    struct pass *pass = context;
    char *symbol = resource_symbol(line);
    if (!symbol)
        return;
    char *name = demangled(symbol);
    pass->kernels++;
    if (is_wanted(pass->query->filter, symbol, name)) {
        pass->matches++;
        list_symbol(pass, symbol);
    }
    free(name);
    free(symbol);
}

static void note_registers(const char *line, void *context) {
    struct pass *pass = context;
    if (text_starts_with(line, "Resource usage:")) {
        json_object_put(pass->registers);
        pass->registers = json_object_new_object();
    }
    if (text_starts_with(line, "REG:") && pass->symbol && pass->registers)
        json_object_object_add(pass->registers, pass->symbol,
                               json_object_new_int64(strtol(line + strlen("REG:"), NULL, 10)));
    free(pass->symbol);
    pass->symbol = resource_symbol(line);
}

static void visit_if_wanted(struct pass *pass, struct binary_kernel *kernel) {
    const struct binary_query *query = pass->query;
    // cuobjdump passes over -arch when the file is a lone cubin.
    if (query->arch && kernel->code.arch != strtol(query->arch + strlen("sm_"), NULL, 10))
        return;
    kernel->name = demangled(kernel->code.name);
    kernel->registers =
        json_object_get_int(json_object_object_get(pass->registers, kernel->code.name));
    if (is_wanted(query->filter, kernel->code.name, kernel->name)) {
        pass->visited++;
        query->visit(kernel, query->context);
    }
    free(kernel->name);
}

static enum status explain_failure(const struct pass *pass, const char *complaint,
                                   bool disassembling) {
    const char *path = pass->query->path;
    if (strstr(complaint, "gpu-architecture"))
        return fail_with(STATUS_BAD_INPUT,
                         "this cuobjdump does not know %s: check --arch; CUDA 13 "
                         "reads sm_75 and later, and CUDA 12 the older ones",
                         pass->query->arch);
    if (disassembling)
        return fail_with(STATUS_UNAVAILABLE,
                         "cannot disassemble all of %s (%s): use cuobjdump and "
                         "nvdisasm from the toolkit that built it, or choose another --arch",
                         path, complaint);
    return fail_with(STATUS_BAD_INPUT,
                     "cannot read %s (%s): give a cubin, or an object, library or "
                     "program with CUDA kernels",
                     path, complaint);
}

static enum status run_pass(struct pass *pass, bool disassembling) {
    const char *arguments[8] = {"-res-usage", pass->path};
    size_t count = 2;
    if (pass->query->arch) {
        arguments[count++] = "-arch";
        arguments[count++] = pass->query->arch;
    }
    if (disassembling)
        arguments[count++] = "-sass";
    if (disassembling && pass->list_is_whole && pass->matches < pass->kernels) {
        pass->listed[strlen(pass->listed) - 1] = '\0';
        arguments[count++] = "-fun";
        arguments[count++] = pass->listed;
    }
    struct cuobjdump run;
    if (!cuobjdump_start(&run, arguments))
        return fail_with(STATUS_UNAVAILABLE,
                         "%s: put a CUDA toolkit's bin folder on PATH, such as "
                         "/usr/local/cuda/bin or the build's .toolchain/bin",
                         run.complaint);
    struct sass_reader reader = {.in = run.process.output,
                                 .aside = disassembling ? note_registers : note_match,
                                 .context = pass};
    for (struct binary_kernel kernel; sass_read_kernel(&reader, &kernel.code);
         sass_kernel_free(&kernel.code))
        visit_if_wanted(pass, &kernel);
    return cuobjdump_finish(&run) ? STATUS_OK : explain_failure(pass, run.complaint, disassembling);
}

static enum status explain_nothing(const struct pass *pass) {
    const struct binary_query *query = pass->query;
    if (pass->kernels && !pass->matches)
        return fail_with(STATUS_BAD_INPUT, "none of the %zu kernels in %s matches REGEX: widen it",
                         pass->kernels, query->path);
    if (query->arch)
        return fail_with(STATUS_BAD_INPUT,
                         "%s has no machine code for %s: leave out --arch, or build it "
                         "with -arch=%s",
                         query->path, query->arch, query->arch);
    return fail_with(STATUS_BAD_INPUT,
                     "%s has no kernel in machine code: if it holds only PTX, build it "
                     "with -arch=sm_NN",
                     query->path);
}

// Listing the kernels is quick, and disassembling them is slow. So a first pass finds those that
// are wanted.
static enum status read_kernels(const struct binary_query *query, const char *path) {
    struct pass pass = {.query = query, .path = path, .list_is_whole = true};
    enum status status = run_pass(&pass, false);
    if (status == STATUS_OK && pass.matches)
        status = run_pass(&pass, true);
    if (status == STATUS_OK && !pass.visited)
        status = explain_nothing(&pass);
    json_object_put(pass.registers);
    free(pass.symbol);
    return status;
}

enum status binary_read(const struct binary_query *query) {
    struct stat facts;
    if (stat(query->path, &facts) != 0 || access(query->path, R_OK) != 0)
        return fail_with(STATUS_BAD_INPUT, "cannot read %s: %s", query->path, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return fail_with(STATUS_BAD_INPUT,
                         "%s is no plain file: give a cubin, object, library or program",
                         query->path);
    char *path = text_format("%s%s", *query->path == '/' ? "" : "./", query->path);
    enum status status = read_kernels(query, path);
    free(path);
    return status;
}
