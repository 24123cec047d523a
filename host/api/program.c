/* cradle.h's programs: from its structures to the model's, which checks them. */
#include <unistd.h>

#include "host/api/handles.h"
#include "host/model/program/listed.h"

static GPtrArray *copy_paths(const char *const *paths) {
    GPtrArray *copies = g_ptr_array_new_with_free_func(g_free);
    for (; paths && *paths; paths++)
        g_ptr_array_add(copies, g_strdup(*paths));
    return copies;
}

cradle_program *cradle_program_new(cradle_device *device, const cradle_options *options,
                                   const char *const *kernel_paths,
                                   const char *const *include_paths) {
    const cradle_program program = {device, options, program_new(&device->chip),
                                    copy_paths(kernel_paths),
                                    .include_paths = copy_paths(include_paths)};
    return g_memdup2(&program, sizeof program);
}

void cradle_program_free(cradle_program *program) {
    if (!program)
        return;
    program_unref(program->program);
    g_ptr_array_unref(program->kernel_paths);
    g_ptr_array_unref(program->include_paths);
    cradle_program_profile(program, NULL, NULL);
    list_clear(&program->measures.series);
    list_clear_with(&program->files, close);
    g_free(program);
}

void cradle_program_list_tensor(cradle_program *program, const cradle_tensor *tensor) {
    program_list_tensor(program->program, api_tensor(tensor));
}

static bool take_cores(const struct program *program, struct cradle_cores given,
                       struct origin origin, struct core_list *cores, GError **error) {
    return api_cores(given, program->chip, chip_grid(program->chip), origin, cores, error);
}

static bool add_cb(struct program *program, const struct cradle_cb *given, GError **error) {
    struct cb cb = {.origin = api_origin(given->label), .tensor = api_tensor(given->tensor)};
    if (!cb.tensor && given->address_offset)
        return fail_at(error, cb.origin, "address_offset counts from a tensor, but there is none");
    if (!program_check_range(cb.origin, "the number of format_descriptors", given->format_count, 1,
                             CRADLE_MAX_CBS, error) ||
        (cb.tensor && (!cb_back_with_tensor(&cb, given->address_offset, error) ||
                       !cb_set_backed_size(&cb, given->total_size, error))) ||
        !take_cores(program, given->cores, cb.origin, &cb.cores, error))
        return false;
    cb.total_bytes = given->total_size;
    for (uint32_t i = 0; i < given->format_count; i++, cb.shares_memory = true) {
        const struct cradle_cb_format *format = &given->formats[i];
        cb.index = format->buffer_index;
        cb.page_bytes = format->page_size;
        cb.tile = (struct tile){format->tile_height, format->tile_width};
        if (!api_format(format->data_format, cb.origin, &cb.format, error) ||
            !program_add_cb(program, &cb, error))
            return false;
    }
    return true;
}

bool cradle_program_add_cb(cradle_program *program, const struct cradle_cb *cb,
                           struct cradle_error *error) {
    GError *cause = NULL;
    add_cb(program->program, cb, &cause);
    return api_succeeded(&cause, error);
}

bool cradle_program_add_semaphore(cradle_program *program, const struct cradle_semaphore *semaphore,
                                  struct cradle_error *error) {
    struct semaphore own = {semaphore->id, api_origin(semaphore->label),
                            .initial_value = semaphore->initial_value};
    GError *cause = NULL;
    if (take_cores(program->program, semaphore->cores, own.origin, &own.cores, &cause))
        program_add_semaphore(program->program, &own, &cause);
    return api_succeeded(&cause, error);
}

static bool add_stand_in(struct program *program, const struct cradle_stand_in *given,
                         GError **error) {
    struct stand_in stand_in = {.origin = api_origin(given->label),
                                .cb = given->cb,
                                .to_cb = given->to,
                                .tensor = api_tensor(given->tensor),
                                .block = given->block,
                                .cycles = given->cycles};
    unsigned verb = 0;
    if (!api_word(given->verb, STAND_IN_VERBS, "verb", stand_in.origin, &verb, error) ||
        !take_cores(program, given->cores, stand_in.origin, &stand_in.cores, error))
        return false;
    stand_in.verb = verb;
    if (verb != STAND_IN_DRAIN && (verb == STAND_IN_FEED) != (given->tensor != NULL))
        return fail_at(error, stand_in.origin, "a feed has a tensor, and a forward has none");
    stand_in_split_pages(&stand_in);
    for (uint32_t i = 0; given->pages.words && i < MIN(given->pages.count, stand_in.cores.count);
         i++) {
        stand_in.pages[i] = given->pages.words[i];
        if (!program_check_range(stand_in.origin, "pages", stand_in.pages[i], 0, INT32_MAX, error))
            return false;
    }
    return (!given->pages.words ||
            stand_in_check_pages(&stand_in, given->pages.count, stand_in.origin, error)) &&
           program_add_stand_in(program, &stand_in, error);
}

bool cradle_program_add_stand_in(cradle_program *program, const struct cradle_stand_in *stand_in,
                                 struct cradle_error *error) {
    GError *cause = NULL;
    add_stand_in(program->program, stand_in, &cause);
    return api_succeeded(&cause, error);
}
