/* cradle.h's kernels: their places, their arguments, and sources that are given as text. */
#include <unistd.h>

#include "host/api/handles.h"
#include "host/base/output.h"
#include "host/base/process.h"
#include "host/image/cache.h"
#include "host/model/program/kernel_source.h"

/* As in tt-metal, a list of modes may be longer than the board needs, but not shorter. */
static bool take_compute_config(const struct cradle_compute_config *given,
                                const struct board *board, struct kernel *kernel, GError **error) {
    unsigned fidelity = 0, modes = MIN(given->unpack_mode_count, board->cb_count);
    if (!api_word(given->math_fidelity, FIDELITY_NAMES, "math_fidelity", kernel->origin, &fidelity,
                  error))
        return false;
    if (modes > 0 && modes < board->cb_count)
        return fail_at(error, kernel->origin,
                       "unpack_to_dest_mode needs an entry for each of the %s's %u buffer indices, "
                       "but has %u",
                       board->name, board->cb_count, modes);
    kernel->compute = (struct compute_config){
        .math_fidelity = fidelity_of_name(fidelity),
        .fp32_dest_acc_en = given->fp32_dest_acc_en,
        .dst_full_sync_en = given->dst_full_sync_en,
        .math_approx_mode = given->math_approx_mode,
        .bfp8_pack_precise = given->bfp8_pack_precise,
    };
    for (uint32_t index = 0; index < modes; index++)
        kernel->compute.unpacks_to_dst[index] = given->unpacks_to_dest[index];
    return true;
}

static bool take_config(const struct cradle_kernel *given, const struct board *board,
                        struct kernel *kernel, GError **error) {
    for (enum risc risc = RISC_BRISC; risc <= RISC_NCRISC; risc++) {
        if (g_strcmp0(given->config, risc_name(risc)) == 0) {
            kernel->risc = risc;
            kernel->noc = given->noc;
            kernel->dynamic_noc = given->dynamic_noc;
            return program_check_range(kernel->origin, "noc", given->noc, 0, CRADLE_NOCS - 1,
                                       error);
        }
    }
    unsigned role = 0;
    if (!api_word(given->config, KERNEL_ROLES, "config", kernel->origin, &role, error))
        return false;
    kernel_set_role(kernel, role);
    return role != ROLE_COMPUTE || !given->compute ||
           take_compute_config(given->compute, board, kernel, error);
}

static bool take_core_args(const struct cradle_core_args *given, const struct chip *chip,
                           struct kernel *kernel, GError **error) {
    const struct cradle_range range = {given->x, given->y, given->x, given->y};
    struct core_list one;
    struct word_list *words =
        api_cores((struct cradle_cores){&range, 1, false}, chip, chip_grid(chip), kernel->origin,
                  &one, error)
            ? kernel_runtime_args(kernel, chip, one.cores[0], kernel->origin, error)
            : NULL;
    if (!words)
        return false;
    list_clear(words);
    list_extend(words, given->args.words, given->args.count);
    return true;
}

static bool take_arguments(const struct cradle_kernel *given, const struct chip *chip,
                           struct kernel *kernel, GError **error) {
    list_extend(&kernel->compile_time_args, given->compile_time_args.words,
                given->compile_time_args.count);
    list_extend(&kernel->common_runtime_args, given->common_runtime_args.words,
                given->common_runtime_args.count);
    bool fine = program_check_range(kernel->origin, "the number of compile_time_args",
                                    given->compile_time_args.count, 0, MAX_LIST_WORDS, error);
    for (uint32_t i = 0; fine && i < given->define_count; i++)
        fine = kernel_add_define(kernel, given->defines[i].name, given->defines[i].value,
                                 kernel->origin, error);
    for (uint32_t i = 0; fine && i < given->named_arg_count; i++)
        fine = kernel_add_named_arg(kernel, given->named_args[i].name, given->named_args[i].value,
                                    kernel->origin, error);
    for (uint32_t i = 0; fine && i < given->runtime_arg_count; i++)
        fine = take_core_args(&given->runtime_args[i], chip, kernel, error);
    return fine;
}

/* In the cache the same text has the same path in every process, so its images are found again. */
static char *file_of_code(cradle_program *program, const char *code, GError **error) {
    g_autofree char *root = cache_root(), *name = kernel_inline_name(code), *there = NULL;
    g_autofree char *path = g_build_filename(root, "sources", name, NULL);
    if ((g_file_get_contents(path, &there, NULL, NULL) && g_str_equal(there, code)) ||
        output_write(path, code, strlen(code), NULL))
        return g_steal_pointer(&path);
    g_autoptr(GBytes) bytes = g_bytes_new_static(code, strlen(code));
    int file = memory_file_new(bytes, error);
    if (file < 0)
        return NULL;
    list_add(&program->files, file);
    return g_strdup_printf("/proc/%d/fd/%d", getpid(), file);
}

static bool take_source(cradle_program *program, const struct cradle_kernel *given,
                        struct kernel *kernel, GError **error) {
    g_autoptr(GPtrArray) include_paths = g_ptr_array_new();
    for (const char *const *path = given->include_paths; path && *path; path++)
        g_ptr_array_add(include_paths, (char *)*path);
    g_ptr_array_extend(include_paths, program->include_paths, NULL, NULL);
    const struct source_search search = {program->kernel_paths, ".", include_paths};
    kernel->source_code = given->source_is_code ? g_strdup(given->source) : NULL;
    g_autofree char *path = given->source_is_code ? file_of_code(program, given->source, error)
                                                  : g_strdup(given->source);
    return path && options_check_folders(program->options, error) &&
           kernel_find_source(kernel, path, kernel->origin, &search, program->options, error);
}

bool cradle_program_add_kernel(cradle_program *program, const struct cradle_kernel *kernel,
                               struct cradle_error *error) {
    const struct chip *chip = program->program->chip;
    struct kernel *own = program_new_kernel(program->program, api_origin(kernel->label));
    GError *cause = NULL;
    if (take_config(kernel, chip->board, own, &cause) &&
        api_cores(kernel->cores, chip, chip_grid(chip), own->origin, &own->cores, &cause) &&
        program_place_kernel(program->program, &cause) &&
        take_arguments(kernel, chip, own, &cause) && take_source(program, kernel, own, &cause) &&
        api_take_spec(kernel->spec, own, &cause))
        program_finish_kernel(program->program, &cause);
    return api_succeeded(&cause, error);
}
