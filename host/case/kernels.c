/* The `kernels` of a program, and where each one runs. */
#include "host/case/compute_config.h"
#include "host/case/cores.h"
#include "host/case/sections.h"
#include "host/model/program/spec.h"

static const char *const KERNEL_KEYS[] = {
    "kernel_source",
    "config",
    "core_ranges",
    "order",
    "defines",
    "compile_time_args",
    "named_compile_time_args",
    "common_runtime_args",
    "runtime_args",
    "named_common_runtime_args",
    "named_runtime_args",
    "bindings",
    "include_paths",
    NULL,
};

static bool read_named_config(const struct reader *reader, const struct item *config,
                              struct kernel *kernel) {
    if (is_word(config, "ethernet"))
        return refuse(reader, config, "Cradle does not model Ethernet kernels");
    unsigned role = 0;
    if (!read_word(reader, config, KERNEL_ROLES, &role))
        return false;
    kernel_set_role(kernel, role);
    return true;
}

/* One of ttnn's words, such as NOC_1, or else a number like any other. */
static bool read_noc(const struct reader *reader, const struct item *item, unsigned *noc) {
    return is_word(item, "0") || is_word(item, "1") ? read_word(reader, item, NAMES("0", "1"), noc)
                                                    : read_unsigned(reader, item, 0, 1, noc);
}

static bool read_config(const struct reader *reader, const struct item *config,
                        struct kernel *kernel) {
    if (config->type != ITEM_MAP)
        return read_named_config(reader, config, kernel);
    if (item_entry(config, "compute")) {
        const struct item *options = item_get(config, "compute");
        kernel_set_role(kernel, ROLE_COMPUTE);
        return check_keys(reader, config, NAMES("compute"), 0) &&
               (!options || read_compute_config(reader, options, &kernel->compute));
    }
    unsigned risc = 0, mode = 0;
    if (!check_keys(reader, config, NAMES("processor", "noc", "noc_mode", "compute"), 1) ||
        !read_word(reader, item_get(config, "processor"), NAMES("brisc", "ncrisc"), &risc) ||
        !read_word(reader, item_get(config, "noc_mode"), NAMES("dedicated", "dynamic"), &mode))
        return false;
    kernel->risc = risc;
    kernel->dynamic_noc = mode == 1;
    kernel->noc = risc == RISC_BRISC ? 0 : 1; /* upstream's RISCV_0_default and RISCV_1_default */
    return read_noc(reader, item_get(config, "noc"), &kernel->noc);
}

bool read_kernels(const struct reader *reader, const struct item *list, struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct kernel *kernel = program_new_kernel(program, entry->origin);
        if (!check_keys(reader, entry, KERNEL_KEYS, 3) ||
            !read_config(reader, item_get(entry, "config"), kernel) ||
            !read_cores(reader, entry, &kernel->cores) ||
            !program_place_kernel(program, reader->error) ||
            !read_kernel_arguments(reader, entry, kernel) ||
            !read_bindings(reader, item_get(entry, "bindings"), kernel) ||
            !read_kernel_source(reader, entry, kernel) ||
            !kernel_find_entry(kernel, reader->error) ||
            !program_finish_kernel(program, reader->error))
            return false;
    }
    /* Only now are the scratchpads known. */
    return program_place_cbs(program, allocator_l1_limit(&reader->test_case->allocator),
                             reader->error);
}
