/* The semaphores of a program. */
#include "host/case/cores.h"
#include "host/case/sections.h"

bool read_semaphores(const struct reader *reader, const struct item *list,
                     struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct semaphore semaphore = {.origin = entry->origin};
        if (!check_keys(reader, entry, NAMES("id", "core_ranges", "initial_value"), 2) ||
            !read_unsigned(reader, item_get(entry, "id"), 0, UINT32_MAX, &semaphore.id) ||
            !read_cores(reader, entry, &semaphore.cores) ||
            !read_bits(reader, item_get(entry, "initial_value"), &semaphore.initial_value) ||
            !program_add_semaphore(program, &semaphore, reader->error))
            return false;
    }
    return true;
}
