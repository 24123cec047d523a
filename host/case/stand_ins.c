/* The `stand_ins` of a program. */
#include "host/case/cores.h"
#include "host/case/sections.h"

static bool read_pages(const struct reader *reader, const struct item *pages,
                       struct stand_in *stand_in) {
    stand_in_split_pages(stand_in);
    if (!pages)
        return true;
    bool listed = pages->type == ITEM_LIST;
    unsigned count = listed ? pages->count : stand_in->cores.count;
    for (unsigned i = 0; i < MIN(count, stand_in->cores.count); i++) {
        struct reader on_core = reader_on_core(reader, &stand_in->cores, i);
        if (!read_unsigned(&on_core, listed ? &pages->children[i] : pages, 0, INT32_MAX,
                           &stand_in->pages[i]))
            return false;
    }
    return stand_in_check_pages(stand_in, count, pages->origin, reader->error);
}

static bool read_host_tensor(const struct reader *reader, const struct item *entry,
                             struct stand_in *stand_in) {
    if (item_get(entry, "to"))
        return refuse(reader, item_get(entry, "to"), "only a forward has a 'to'");
    return (stand_in->verb != STAND_IN_FEED || require_key(reader, entry, "tensor")) &&
           read_tensor_name(reader, item_get(entry, "tensor"), &stand_in->tensor);
}

static bool read_destination(const struct reader *reader, const struct item *entry,
                             struct stand_in *stand_in) {
    if (item_get(entry, "tensor"))
        return refuse(reader, item_get(entry, "tensor"), "a forward has no 'tensor'");
    return require_key(reader, entry, "to") &&
           read_unsigned(reader, item_get(entry, "to"), 0, UINT32_MAX, &stand_in->to_cb);
}

static bool read_stand_in(const struct reader *reader, const struct item *entry,
                          struct stand_in *stand_in) {
    static const char *const KEYS[] = {
        "core_ranges", "feed",  "drain", "forward", "to", "tensor",
        "order",       "pages", "block", "cycles",  NULL,
    };
    unsigned verb = 0;
    if (!check_keys(reader, entry, KEYS, 1) || !read_choice(reader, entry, STAND_IN_VERBS, &verb))
        return false;
    stand_in->verb = verb;
    return read_unsigned(reader, item_entry(entry, STAND_IN_VERBS[verb]), 0, UINT32_MAX,
                         &stand_in->cb) &&
           (verb == STAND_IN_FORWARD ? read_destination : read_host_tensor)(reader, entry,
                                                                            stand_in) &&
           read_cores(reader, entry, &stand_in->cores) &&
           read_unsigned(reader, item_get(entry, "block"), 0, UINT32_MAX, &stand_in->block) &&
           read_unsigned(reader, item_get(entry, "cycles"), 1, UINT32_MAX, &stand_in->cycles) &&
           read_pages(reader, item_get(entry, "pages"), stand_in);
}

bool read_stand_ins(const struct reader *reader, const struct item *list, struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct stand_in stand_in = {.origin = entry->origin, .block = 1};
        if (!read_stand_in(reader, entry, &stand_in) ||
            !program_add_stand_in(program, &stand_in, reader->error))
            return false;
    }
    return true;
}
