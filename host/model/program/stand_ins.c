/* The stand-ins of a program. The firmware moves their pages with no check of its own. */
#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/base/text.h"
#include "host/model/chip/cores.h"
#include "host/model/program/program.h"

const char *const STAND_IN_VERBS[] = {"feed", "drain", "forward", NULL};

enum stand_in_end { END_PUSHING, END_POPPING };

/* The buffer at which a stand-in holds that end, or -1. */
static int buffer_at(const struct stand_in *stand_in, enum stand_in_end end) {
    if (stand_in->verb == STAND_IN_FORWARD)
        return (int)(end == END_PUSHING ? stand_in->to_cb : stand_in->cb);
    return (stand_in->verb == STAND_IN_FEED) == (end == END_PUSHING) ? (int)stand_in->cb : -1;
}

static bool check_end_is_free(const struct stand_in *stand_in, enum stand_in_end end,
                              const struct program *program, GError **error) {
    int index = buffer_at(stand_in, end);
    for (unsigned i = 0; index >= 0 && i < program->stand_ins.count; i++) {
        const struct stand_in *other = program->stand_ins.items[i];
        int core = buffer_at(other, end) == index
                       ? core_list_first_shared(&stand_in->cores, &other->cores)
                       : -1;
        if (core < 0)
            continue;
        g_autofree char *where = origin_brief(other->origin);
        return fail_at(
            error, stand_in->origin, "the stand-in of %s already %s CB %d on " CORE_FORMAT, where,
            end == END_PUSHING ? "pushes to" : "pops from", index, CORE_XY(program->chip, core));
    }
    return true;
}

static bool find_buffer(const struct stand_in *stand_in, const struct program *program,
                        unsigned core, unsigned index, const struct cb **cb, GError **error) {
    *cb = program_cb(program, core, index);
    if (!*cb)
        return fail_at(error, stand_in->origin,
                       "the stand-in uses CB %u, which " CORE_FORMAT " does not have", index,
                       CORE_XY(program->chip, core));
    uint32_t capacity = (*cb)->total_bytes / (*cb)->page_bytes;
    return stand_in->block <= capacity ||
           fail_at(error, stand_in->origin,
                   "a block of %u pages cannot fit in CB %u, which holds %u", stand_in->block,
                   index, capacity);
}

static bool check_pages_agree(const struct stand_in *stand_in, const struct cb *cb,
                              const char *other, enum data_format format, uint32_t page_bytes,
                              GError **error) {
    if (cb->format == format && cb->page_bytes == page_bytes)
        return true;
    return fail_at(error, stand_in->origin,
                   "page sizes and formats must agree, but CB %u has %s pages of %u bytes, and %s "
                   "has %s pages of %u bytes",
                   cb->index, format_name(cb->format), cb->page_bytes, other, format_name(format),
                   page_bytes);
}

static const struct stand_in *forward_from(const struct program *program, unsigned core,
                                           unsigned index) {
    for (unsigned i = 0; i < program->stand_ins.count; i++) {
        const struct stand_in *other = program->stand_ins.items[i];
        if (other->verb == STAND_IN_FORWARD && other->cb == index &&
            core_list_find(&other->cores, core) >= 0)
            return other;
    }
    return NULL;
}

/* The earlier forwards have no cycle among them, so the walk ends. */
static bool check_no_cycle(const struct stand_in *forward, const struct program *program,
                           unsigned core, GError **error) {
    for (const struct stand_in *next = forward; next;
         next = forward_from(program, core, next->to_cb)) {
        if (next->to_cb == forward->cb)
            return fail_at(error, forward->origin,
                           "the pages of CB %u would be forwarded in a circle", forward->cb);
    }
    return true;
}

static bool check_core(const struct stand_in *stand_in, const struct program *program,
                       unsigned core, GError **error) {
    const struct tensor *tensor = stand_in->tensor;
    const struct cb *cb, *to;
    if (!find_buffer(stand_in, program, core, stand_in->cb, &cb, error))
        return false;
    if (stand_in->verb != STAND_IN_FORWARD)
        return !tensor || check_pages_agree(stand_in, cb, tensor->name, tensor->dtype,
                                            tensor->page_bytes, error);
    g_autofree char *name = g_strdup_printf("CB %u", stand_in->to_cb);
    return find_buffer(stand_in, program, core, stand_in->to_cb, &to, error) &&
           check_pages_agree(stand_in, cb, name, to->format, to->page_bytes, error) &&
           check_no_cycle(stand_in, program, core, error);
}

static bool check_buffers(const struct stand_in *stand_in, const struct program *program,
                          GError **error) {
    for (unsigned i = 0; i < stand_in->cores.count; i++) {
        if (!check_core(stand_in, program, stand_in->cores.cores[i], error))
            return false;
    }
    return check_end_is_free(stand_in, END_PUSHING, program, error) &&
           check_end_is_free(stand_in, END_POPPING, program, error);
}

void stand_in_split_pages(struct stand_in *stand_in) {
    const struct tensor *tensor = stand_in->tensor;
    for (unsigned i = 0; i < stand_in->cores.count; i++)
        stand_in->pages[i] =
            tensor ? (uint32_t)split_count(tensor->page_count, i, stand_in->cores.count)
                   : UNCOUNTED_PAGES;
}

bool stand_in_check_pages(const struct stand_in *stand_in, unsigned count, struct origin origin,
                          GError **error) {
    const struct tensor *tensor = stand_in->tensor;
    unsigned cores = stand_in->cores.count;
    if (count != cores)
        return fail_at(error, origin, "pages: %u count%s for %u core%s", count, text_plural(count),
                       cores, text_plural(cores));
    uint64_t total = 0;
    for (unsigned i = 0; i < cores; i++)
        total += stand_in->pages[i];
    return !tensor || total == tensor->page_count ||
           fail_at(error, origin, "pages: the cores take %" PRIu64 " in all, but '%s' has %u",
                   total, tensor->name, tensor->page_count);
}

bool program_add_stand_in(struct program *program, const struct stand_in *stand_in,
                          GError **error) {
    const struct tensor *tensor = stand_in->tensor;
    unsigned last_index = program->chip->board->cb_count - 1;
    if (tensor && tensor->memory != MEMORY_HOST)
        return fail_at(error, stand_in->origin,
                       "a stand-in reaches only host tensors: give '%s' 'memory: host'",
                       tensor->name);
    if (!program_check_range(stand_in->origin, STAND_IN_VERBS[stand_in->verb], stand_in->cb, 0,
                             last_index, error) ||
        !program_check_range(stand_in->origin, "to", stand_in->to_cb, 0, last_index, error) ||
        !program_check_range(stand_in->origin, "block", stand_in->block, 1, UINT32_MAX, error) ||
        !check_buffers(stand_in, program, error))
        return false;
    program_use_tensor(program, tensor);
    list_add(&program->stand_ins, g_memdup2(stand_in, sizeof *stand_in));
    return true;
}
