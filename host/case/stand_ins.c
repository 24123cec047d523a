/* The stand-ins of a program. The firmware moves their pages with no check of its own. */
#include <inttypes.h>

#include "host/base/text.h"
#include "host/case/cores.h"
#include "host/case/operators.h"
#include "host/case/sections.h"

/* In the order of enum stand_in_verb. */
#define VERBS "feed", "drain", "forward"

enum end { END_PUSHING, END_POPPING };

/* The buffer at which a stand-in holds that end, or -1. */
static int buffer_at(const struct stand_in *stand_in, enum end end) {
    if (stand_in->verb == STAND_IN_FORWARD)
        return (int)(end == END_PUSHING ? stand_in->to_cb : stand_in->cb);
    return (stand_in->verb == STAND_IN_FEED) == (end == END_PUSHING) ? (int)stand_in->cb : -1;
}

static bool check_end_is_free(const struct reader *reader, const struct stand_in *stand_in,
                              enum end end, const struct program *program) {
    int index = buffer_at(stand_in, end);
    for (unsigned i = 0; index >= 0 && i < program->stand_ins->len; i++) {
        const struct stand_in *other = program->stand_ins->pdata[i];
        int core =
            buffer_at(other, end) == index ? shared_core(&stand_in->cores, &other->cores) : -1;
        if (core >= 0)
            return refuse(reader, stand_in,
                          "the stand-in on line %u already %s CB %d on " CORE_FORMAT,
                          other->origin.line, end == END_PUSHING ? "pushes to" : "pops from", index,
                          CORE_XY(reader, core));
    }
    return true;
}

static bool find_buffer(const struct reader *reader, const struct stand_in *stand_in,
                        const struct program *program, unsigned core, unsigned index,
                        const struct cb **cb) {
    *cb = program_cb(program, core, index);
    if (!*cb)
        return refuse(reader, stand_in,
                      "the stand-in uses CB %u, which " CORE_FORMAT " does not have", index,
                      CORE_XY(reader, core));
    uint32_t capacity = (*cb)->total_bytes / (*cb)->page_bytes;
    return stand_in->block <= capacity ||
           refuse(reader, stand_in, "a block of %u pages cannot fit in CB %u, which holds %u",
                  stand_in->block, index, capacity);
}

static bool check_pages_agree(const struct reader *reader, const struct stand_in *stand_in,
                              const struct cb *cb, const char *other, enum data_format format,
                              uint32_t page_bytes) {
    if (cb->format == format && cb->page_bytes == page_bytes)
        return true;
    return refuse(reader, stand_in,
                  "page sizes and formats must agree, but CB %u has %s pages of %u bytes, and %s "
                  "has %s pages of %u bytes",
                  cb->index, format_name(cb->format), cb->page_bytes, other, format_name(format),
                  page_bytes);
}

static const struct stand_in *forward_from(const struct program *program, unsigned core,
                                           unsigned index) {
    for (unsigned i = 0; i < program->stand_ins->len; i++) {
        const struct stand_in *other = program->stand_ins->pdata[i];
        if (other->verb == STAND_IN_FORWARD && other->cb == index &&
            core_list_find(&other->cores, core) >= 0)
            return other;
    }
    return NULL;
}

/* The earlier forwards have no circle among them, so the walk ends. */
static bool check_no_circle(const struct reader *reader, const struct stand_in *forward,
                            const struct program *program, unsigned core) {
    for (const struct stand_in *next = forward; next;
         next = forward_from(program, core, next->to_cb)) {
        if (next->to_cb == forward->cb)
            return refuse(reader, forward, "the pages of CB %u would be forwarded in a circle",
                          forward->cb);
    }
    return true;
}

static bool check_core(const struct reader *reader, const struct stand_in *stand_in,
                       const struct program *program, unsigned core) {
    const struct tensor *tensor = stand_in->tensor;
    const struct cb *cb, *to;
    if (!find_buffer(reader, stand_in, program, core, stand_in->cb, &cb))
        return false;
    if (stand_in->verb != STAND_IN_FORWARD)
        return !tensor || check_pages_agree(reader, stand_in, cb, tensor->name, tensor->dtype,
                                            tensor->page_bytes);
    g_autofree char *name = g_strdup_printf("CB %u", stand_in->to_cb);
    return find_buffer(reader, stand_in, program, core, stand_in->to_cb, &to) &&
           check_pages_agree(reader, stand_in, cb, name, to->format, to->page_bytes) &&
           check_no_circle(reader, stand_in, program, core);
}

static bool check_buffers(const struct reader *reader, const struct stand_in *stand_in,
                          const struct program *program) {
    for (unsigned i = 0; i < stand_in->cores.count; i++) {
        if (!check_core(reader, stand_in, program, stand_in->cores.cores[i]))
            return false;
    }
    return check_end_is_free(reader, stand_in, END_PUSHING, program) &&
           check_end_is_free(reader, stand_in, END_POPPING, program);
}

static bool read_pages(const struct reader *reader, const struct item *pages,
                       struct stand_in *stand_in) {
    const struct tensor *tensor = stand_in->tensor;
    unsigned count = stand_in->cores.count;
    bool listed = pages && pages->type == ITEM_LIST;
    if (listed && pages->count != count)
        return refuse(reader, pages, "pages: %u count%s for %u core%s", pages->count,
                      plural(pages->count), count, plural(count));
    uint64_t total = 0;
    for (unsigned i = 0; i < count; i++) {
        struct reader on_core = reader_on_core(reader, &stand_in->cores, i);
        uint32_t *own = &stand_in->pages[i];
        *own = tensor ? (uint32_t)split_count(tensor->page_count, i, count) : UNCOUNTED_PAGES;
        if (!read_unsigned(&on_core, listed ? &pages->children[i] : pages, 0, INT32_MAX, own))
            return false;
        total += *own;
    }
    if (!pages || !tensor || total == tensor->page_count)
        return true;
    return refuse(reader, pages, "pages: the cores take %" PRIu64 " in all, but '%s' has %u", total,
                  tensor->name, tensor->page_count);
}

static bool read_host_tensor(const struct reader *reader, const struct item *entry,
                             struct stand_in *stand_in) {
    const struct item *name = item_get(entry, "tensor");
    if (item_get(entry, "to"))
        return refuse(reader, item_get(entry, "to"), "only a forward has a 'to'");
    if ((stand_in->verb == STAND_IN_FEED && !require_key(reader, entry, "tensor")) ||
        !read_tensor_name(reader, name, &stand_in->tensor))
        return false;
    return !name || stand_in->tensor->memory == MEMORY_HOST ||
           refuse(reader, name, "a stand-in reaches only host tensors: give '%s' 'memory: host'",
                  name->text);
}

static bool read_destination(const struct reader *reader, const struct item *entry,
                             struct stand_in *stand_in) {
    unsigned last_index = reader->test_case->chip.board->cb_count - 1;
    if (item_get(entry, "tensor"))
        return refuse(reader, item_get(entry, "tensor"), "a forward has no 'tensor'");
    return require_key(reader, entry, "to") &&
           read_unsigned(reader, item_get(entry, "to"), 0, last_index, &stand_in->to_cb);
}

static bool read_stand_in(const struct reader *reader, const struct item *entry,
                          struct stand_in *stand_in) {
    static const char *const KEYS[] = {
        "core_ranges", VERBS, "to", "tensor", "order", "pages", "block", NULL,
    };
    unsigned verb = 0, last_index = reader->test_case->chip.board->cb_count - 1;
    if (!check_keys(reader, entry, KEYS, 1) || !read_choice(reader, entry, NAMES(VERBS), &verb))
        return false;
    stand_in->verb = verb;
    return read_unsigned(reader, item_entry(entry, NAMES(VERBS)[verb]), 0, last_index,
                         &stand_in->cb) &&
           (verb == STAND_IN_FORWARD ? read_destination : read_host_tensor)(reader, entry,
                                                                            stand_in) &&
           read_cores(reader, entry, &stand_in->cores) &&
           read_unsigned(reader, item_get(entry, "block"), 1, UINT32_MAX, &stand_in->block);
}

bool read_stand_ins(const struct reader *reader, const struct item *list, struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct stand_in stand_in = {.origin = entry->origin, .block = 1};
        if (!read_stand_in(reader, entry, &stand_in) ||
            !check_buffers(reader, &stand_in, program) ||
            !read_pages(reader, item_get(entry, "pages"), &stand_in))
            return false;
        g_ptr_array_add(program->stand_ins, g_memdup2(&stand_in, sizeof stand_in));
    }
    return true;
}
