/* The kernels of a program: where each one runs, and whether they can share their cores. */
#include "host/case/cores.h"
#include "host/case/sections.h"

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
    NULL,
};

static bool read_named_config(const struct reader *reader, const struct item *config,
                              struct kernel *kernel) {
    if (is_word(config, "compute"))
        return refuse(reader, config,
                      "Cradle does not model compute kernels: put stand_ins, or a "
                      "kernel with 'config: stand_in', in this one's place");
    if (is_word(config, "ethernet"))
        return refuse(reader, config, "Cradle does not model Ethernet kernels");
    unsigned risc = 0; /* in the order of enum risc */
    if (!read_word(reader, config, NAMES("writer", "reader", "stand_in"), &risc))
        return false;
    kernel->risc = risc;
    kernel->noc = risc == RISC_BRISC ? 1 : 0;
    return true;
}

static bool read_config(const struct reader *reader, const struct item *config,
                        struct kernel *kernel) {
    if (config->type != ITEM_MAP)
        return read_named_config(reader, config, kernel);
    unsigned risc = 0, mode = 0;
    if (!check_keys(reader, config, NAMES("processor", "noc", "noc_mode"), 1) ||
        !read_word(reader, item_get(config, "processor"), NAMES("brisc", "ncrisc"), &risc) ||
        !read_word(reader, item_get(config, "noc_mode"), NAMES("dedicated", "dynamic"), &mode))
        return false;
    kernel->risc = risc;
    kernel->dynamic_noc = mode == 1;
    kernel->noc = risc == RISC_BRISC ? 0 : 1; /* upstream's RISCV_0_default and RISCV_1_default */
    return read_word(reader, item_get(config, "noc"), NAMES("0", "1"), &kernel->noc);
}

/* Why two kernels cannot be on one core, or NULL. */
static const char *conflict(const struct kernel *one, const struct kernel *other) {
    if (one->risc == other->risc)
        return "a RISC runs only one kernel";
    if (one->risc == RISC_STAND_IN || other->risc == RISC_STAND_IN)
        return NULL;
    if (one->dynamic_noc != other->dynamic_noc)
        return "both kernels of a core must have the same noc_mode";
    if (one->noc == other->noc && !one->dynamic_noc)
        return "they can share a NOC only with 'noc_mode: dynamic'";
    return NULL;
}

static bool check_neighbours(const struct reader *reader, const struct kernel *kernel,
                             const struct program *program) {
    for (unsigned i = 0; program->kernels->pdata[i] != kernel; i++) {
        const struct kernel *other = program->kernels->pdata[i];
        const char *why = conflict(kernel, other);
        int core = why ? shared_core(&kernel->cores, &other->cores) : -1;
        if (core >= 0)
            return refuse(
                reader, kernel,
                "this kernel (%s, NOC %u) and that of line %u (%s, NOC %u) are both on " CORE_FORMAT
                ", but %s",
                risc_name(kernel->risc), kernel->noc, other->origin.line, risc_name(other->risc),
                other->noc, CORE_XY(reader, core), why);
    }
    return true;
}

static void clear_named_arg(void *arg) {
    g_free(((struct named_arg *)arg)->name);
}

static struct kernel *kernel_new(struct origin origin) {
    struct kernel *kernel = g_new0(struct kernel, 1);
    kernel->origin = origin;
    kernel->compile_time_args = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    kernel->named_compile_time_args = g_array_new(FALSE, FALSE, sizeof(struct named_arg));
    g_array_set_clear_func(kernel->named_compile_time_args, clear_named_arg);
    kernel->defines = g_ptr_array_new_with_free_func(g_free);
    kernel->include_paths = g_ptr_array_new_with_free_func(g_free);
    kernel->common_runtime_args = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    kernel->runtime_args = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return kernel;
}

void kernel_free(struct kernel *kernel) {
    g_free(kernel->path);
    g_free(kernel->replaced_path);
    g_array_unref(kernel->compile_time_args);
    g_array_unref(kernel->named_compile_time_args);
    g_ptr_array_unref(kernel->defines);
    g_ptr_array_unref(kernel->include_paths);
    g_array_unref(kernel->common_runtime_args);
    g_ptr_array_unref(kernel->runtime_args);
    g_free(kernel);
}

bool read_kernels(const struct reader *reader, const struct item *list, struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct kernel *kernel = kernel_new(entry->origin);
        g_ptr_array_add(program->kernels, kernel);
        if (!check_keys(reader, entry, KERNEL_KEYS, 3) ||
            !read_config(reader, item_get(entry, "config"), kernel) ||
            !read_cores(reader, entry, &kernel->cores) ||
            !check_neighbours(reader, kernel, program) ||
            !read_kernel_arguments(reader, entry, kernel) ||
            !read_kernel_source(reader, entry, kernel))
            return false;
    }
    return true;
}
