/* The semaphores of a program. */
#include "host/case/cores.h"
#include "host/case/sections.h"

static bool check_unique(const struct reader *reader, const struct semaphore *semaphore,
                         const struct program *program) {
    for (unsigned i = 0; i < program->semaphores->len; i++) {
        const struct semaphore *other = program->semaphores->pdata[i];
        int core = other->id == semaphore->id ? shared_core(&semaphore->cores, &other->cores) : -1;
        if (core >= 0)
            return refuse(reader, semaphore, CORE_FORMAT " already has semaphore %u, from line %u",
                          CORE_XY(reader, core), semaphore->id, other->origin.line);
    }
    return true;
}

bool read_semaphores(const struct reader *reader, const struct item *list,
                     struct program *program) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct semaphore semaphore = {.origin = entry->origin};
        if (!check_keys(reader, entry, NAMES("id", "core_ranges", "initial_value"), 2) ||
            !read_unsigned(reader, item_get(entry, "id"), 0, CRADLE_SEMAPHORES - 1,
                           &semaphore.id) ||
            !read_cores(reader, entry, &semaphore.cores) ||
            !read_bits(reader, item_get(entry, "initial_value"), &semaphore.initial_value) ||
            !check_unique(reader, &semaphore, program))
            return false;
        g_ptr_array_add(program->semaphores, g_memdup2(&semaphore, sizeof semaphore));
    }
    return true;
}
