/* The kernels of a program: their arguments and macros, and whether they can share their cores. */
#include "host/model/chip/cores.h"
#include "host/model/program/defines.h"
#include "host/model/program/spec.h"

struct kernel *program_new_kernel(struct program *program, struct origin origin) {
    struct kernel *kernel = g_new0(struct kernel, 1);
    kernel->origin = origin;
    kernel->defines = g_ptr_array_new_with_free_func(g_free);
    kernel->include_paths = g_ptr_array_new_with_free_func(g_free);
    list_add(&program->kernels, kernel);
    return kernel;
}

void kernel_free(struct kernel *kernel) {
    g_free(kernel->path);
    g_free(kernel->source_code);
    g_free(kernel->replaced_path);
    list_clear(&kernel->compile_time_args);
    FOR_EACH (arg, kernel->named_compile_time_args)
        g_free(arg.name);
    list_clear(&kernel->named_compile_time_args);
    g_ptr_array_unref(kernel->defines);
    g_ptr_array_unref(kernel->include_paths);
    list_clear(&kernel->common_runtime_args);
    FOR_EACH (words, kernel->runtime_args)
        list_clear(&words);
    list_clear(&kernel->runtime_args);
    g_clear_pointer(&kernel->spec, kernel_spec_unref);
    g_free(kernel);
}

static struct word_list copy_words(struct word_list words) {
    struct word_list copy = {0};
    list_extend(&copy, words.items, words.count);
    return copy;
}

static GPtrArray *copy_texts(GPtrArray *texts) {
    return g_ptr_array_copy(texts, (GCopyFunc)(void (*)(void))g_strdup, NULL);
}

static struct kernel *copy_for(const struct kernel *kernel, enum risc risc) {
    struct kernel *copy = g_memdup2(kernel, sizeof *kernel);
    copy->risc = risc;
    copy->path = g_strdup(kernel->path);
    copy->source_code = g_strdup(kernel->source_code);
    copy->replaced_path = g_strdup(kernel->replaced_path);
    copy->compile_time_args = copy_words(kernel->compile_time_args);
    copy->common_runtime_args = copy_words(kernel->common_runtime_args);
    copy->defines = copy_texts(kernel->defines);
    copy->include_paths = copy_texts(kernel->include_paths);
    copy->spec = kernel->spec ? g_atomic_rc_box_acquire(kernel->spec) : NULL;
    copy->named_compile_time_args = (struct named_arg_list){0};
    FOR_EACH (arg, kernel->named_compile_time_args)
        list_add(&copy->named_compile_time_args, (struct named_arg){g_strdup(arg.name), arg.value});
    copy->runtime_args = (struct core_args_list){0};
    FOR_EACH (words, kernel->runtime_args)
        list_add(&copy->runtime_args, copy_words(words));
    return copy;
}

static bool check_runtime_args(const struct kernel *kernel, const struct chip *chip,
                               GError **error) {
    unsigned common = kernel->common_runtime_args.count;
    for (unsigned i = 0; i < kernel->cores.count; i++) {
        unsigned own = kernel->runtime_args.items[i].count;
        if (own + common > MAX_RUNTIME_ARGS)
            return fail_at(error, kernel->origin,
                           "the kernel has %u runtime arguments on " CORE_FORMAT " and %u common "
                           "ones, but the limit is %d together",
                           own, CORE_XY(chip, kernel->cores.cores[i]), common, MAX_RUNTIME_ARGS);
    }
    return true;
}

bool program_finish_kernel(struct program *program, GError **error) {
    struct kernel *kernel = program->kernels.items[program->kernels.count - 1];
    if (kernel->spec && !spec_check(program, kernel, error))
        return false;
    if (kernel->spec)
        spec_lay_out(program, kernel);
    if (!check_runtime_args(kernel, program->chip, error))
        return false;
    for (enum risc risc = RISC_TRISC1; kernel->risc == RISC_TRISC0 && risc <= RISC_TRISC2; risc++)
        list_add(&program->kernels, copy_for(kernel, risc));
    return true;
}

const char *const KERNEL_ROLES[] = {"writer", "reader", "compute", "stand_in", NULL};

void kernel_set_role(struct kernel *kernel, enum kernel_role role) {
    static const enum risc RISCS[] = {RISC_BRISC, RISC_NCRISC, RISC_TRISC0, RISC_STAND_IN};
    kernel->risc = RISCS[role];
    kernel->noc = role == ROLE_WRITER ? 1 : 0;
    kernel->compute = (struct compute_config){.math_fidelity = FIDELITY_HIFI4};
}

const char *const FIDELITY_NAMES[] = {"LoFi", "HiFi2", "HiFi3", "HiFi4", NULL};

enum math_fidelity fidelity_of_name(unsigned position) {
    return position == 0 ? FIDELITY_LOFI : FIDELITY_HIFI2 + position - 1;
}

const char *fidelity_name(enum math_fidelity fidelity) {
    return FIDELITY_NAMES[fidelity == FIDELITY_LOFI ? 0 : fidelity - FIDELITY_HIFI2 + 1];
}

/* One image serves all of a kernel's cores. As upstream, the last buffer at an index wins. */
const struct cb *kernel_compiled_cb(const struct kernel *kernel, const struct program *program,
                                    unsigned index) {
    for (unsigned i = program->cbs.count; i-- > 0;) {
        const struct cb *cb = program->cbs.items[i];
        if (cb->index == index && core_list_first_shared(&cb->cores, &kernel->cores) >= 0)
            return cb;
    }
    return NULL;
}

char *kernel_inline_name(const char *code) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, code, -1);
    return g_strdup_printf("inline_%.16s.cpp", digest);
}

/* Why two kernels cannot be on one core, or NULL. */
static const char *conflict(const struct kernel *one, const struct kernel *other) {
    if (one->risc == other->risc)
        return "a RISC runs only one kernel";
    if (!risc_has_noc(one->risc) || !risc_has_noc(other->risc))
        return NULL;
    if (one->dynamic_noc != other->dynamic_noc)
        return "both kernels of a core must have the same noc_mode";
    if (one->noc == other->noc && !one->dynamic_noc)
        return "they can share a NOC only with 'noc_mode: dynamic'";
    return NULL;
}

static char *describe_placement(const struct kernel *kernel) {
    if (risc_is_trisc(kernel->risc))
        return g_strdup(KERNEL_ROLES[ROLE_COMPUTE]);
    return g_strdup_printf("%s, NOC %u", risc_name(kernel->risc), kernel->noc);
}

bool program_place_kernel(struct program *program, GError **error) {
    struct kernel *kernel = program->kernels.items[program->kernels.count - 1];
    for (unsigned i = 0; i < kernel->cores.count; i++)
        list_add(&kernel->runtime_args, (struct word_list){0});
    FOR_EACH (other, program->kernels) {
        const char *why = other == kernel ? NULL : conflict(kernel, other);
        int core = why ? core_list_first_shared(&kernel->cores, &other->cores) : -1;
        if (core < 0)
            continue;
        g_autofree char *where = origin_brief(other->origin);
        g_autofree char *own = describe_placement(kernel), *theirs = describe_placement(other);
        return fail_at(error, kernel->origin,
                       "this kernel (%s) and that of %s (%s) are both on " CORE_FORMAT ", but %s",
                       own, where, theirs, CORE_XY(program->chip, core), why);
    }
    return true;
}

/* It becomes a string literal in the kernel's header. */
static bool is_argument_name(const char *name) {
    return *name && !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.:- ")];
}

bool kernel_add_named_arg(struct kernel *kernel, const char *name, uint32_t value,
                          struct origin origin, GError **error) {
    if (!is_argument_name(name))
        return fail_at(error, origin,
                       "'%s' cannot name an argument: use letters, digits and underscores", name);
    FOR_EACH (arg, kernel->named_compile_time_args) {
        if (g_str_equal(arg.name, name))
            return fail_at(error, origin, "named_compile_time_args: repeated name '%s'", name);
    }
    const struct named_arg arg = {g_strdup(name), value};
    list_add(&kernel->named_compile_time_args, arg);
    return true;
}

bool kernel_add_define(struct kernel *kernel, const char *name, const char *value,
                       struct origin origin, GError **error) {
    const char *problem = define_problem(name, value);
    if (problem)
        return fail_at(error, origin, "defines: '%s': %s", name, problem);
    g_autofree char *start = g_strconcat(name, "=", NULL);
    for (unsigned i = 0; i < kernel->defines->len; i++) {
        if (g_str_has_prefix(kernel->defines->pdata[i], start))
            return fail_at(error, origin, "defines: repeated name '%s'", name);
    }
    g_ptr_array_add(kernel->defines, g_strconcat(start, value, NULL));
    return true;
}

struct word_list *kernel_runtime_args(const struct kernel *kernel, const struct chip *chip,
                                      unsigned core, struct origin origin, GError **error) {
    int position = core_list_find(&kernel->cores, core);
    if (position >= 0)
        return &kernel->runtime_args.items[position];
    fail_at(error, origin, "runtime_args: the kernel does not run on " CORE_FORMAT,
            CORE_XY(chip, core));
    return NULL;
}

bool kernel_has_32_bit_dst(const struct kernel *kernel) {
    for (unsigned i = 0; i < kernel->defines->len; i++) {
        const char *define = kernel->defines->pdata[i];
        const char *value = strchr(define, '=') + 1;
        if (g_str_has_prefix(define, "DST_ACCUM_MODE="))
            return !g_str_equal(value, "0") && !g_str_equal(value, "false");
    }
    return kernel->compute.fp32_dest_acc_en;
}
