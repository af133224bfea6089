#include "tests/support/test_code.h"

#include "harness/support/build_info.h"
#include "harness/support/file.h"
#include "tests/support/test.h"

int next_arch(int after) {
    int next = 0;
    for (size_t i = 0; i < build_info.arch_count; i++)
        if (build_info.archs[i] > after && (!next || build_info.archs[i] < next))
            next = build_info.archs[i];
    return next;
}

int newest_arch(void) {
    return build_info.archs[build_info.arch_count - 1];
}

void require_arch(int arch) {
    if (next_arch(arch - 1) != arch)
        skip();
}

const char *test_code_path(const char *module, int arch, const char *ending) {
    return built_path(test_text("../code/sm_%d/%s.%s", arch, module, ending));
}

static struct bytes read_code(const char *module, int arch, const char *ending) {
    struct bytes bytes = file_read(test_code_path(module, arch, ending), 1 << 28);
    assert_non_null(bytes.data);
    return bytes;
}

const struct audit *test_audit(const char *module, int arch, const char *kernel,
                               void (*judge)(const struct benchmark *, struct audit *),
                               const void *detail) {
    static struct machine_code *code;
    static struct audit audit;
    audit_free(&audit);
    machine_code_free(code);
    code =
        machine_code_new(arch, read_code(module, arch, "cubin"), read_code(module, arch, "sass"));
    struct method method = {.audit = judge};
    audit_benchmark(
        &(struct benchmark){
            .module = module, .kernel = kernel, .method = &method, .detail = detail},
        code, &audit);
    return &audit;
}
