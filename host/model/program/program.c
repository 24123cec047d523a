/* Creates and frees a program, and adds its tensors and semaphores. */
#include "host/model/program/program.h"

#include "host/model/chip/cores.h"

struct program *program_new(const struct chip *chip) {
    struct program *program = g_atomic_rc_box_new0(struct program);
    program->chip = chip;
    return program;
}

const struct program *program_ref(const struct program *program) {
    return g_atomic_rc_box_acquire((struct program *)program);
}

static void program_clear(void *data) {
    struct program *program = data;
    list_clear_with(&program->cbs, g_free);
    list_clear_with(&program->semaphores, g_free);
    list_clear_with(&program->kernels, kernel_free);
    list_clear_with(&program->scratchpads, g_free);
    list_clear_with(&program->stand_ins, g_free);
    list_clear_with(&program->tensors, tensor_unref);
}

void program_unref(const struct program *program) {
    g_atomic_rc_box_release_full((struct program *)program, program_clear);
}

void program_use_tensor(struct program *program, const struct tensor *tensor) {
    if (tensor)
        list_add(&program->tensors, tensor_ref(tensor));
}

bool program_check_range(struct origin origin, const char *key, uint32_t value, uint32_t least,
                         uint32_t most, GError **error) {
    return (value >= least && value <= most) ||
           fail_at(error, origin, "%s: %u is outside the range %u to %u", key, value, least, most);
}

bool program_add_semaphore(struct program *program, const struct semaphore *semaphore,
                           GError **error) {
    if (!program_check_range(semaphore->origin, "id", semaphore->id, 0, CRADLE_SEMAPHORES - 1,
                             error))
        return false;
    FOR_EACH (other, program->semaphores) {
        int core = other->id == semaphore->id
                       ? core_list_first_shared(&semaphore->cores, &other->cores)
                       : -1;
        if (core < 0)
            continue;
        g_autofree char *where = origin_brief(other->origin);
        return fail_at(error, semaphore->origin, CORE_FORMAT " already has semaphore %u, from %s",
                       CORE_XY(program->chip, core), semaphore->id, where);
    }
    list_add(&program->semaphores, g_memdup2(semaphore, sizeof *semaphore));
    return true;
}
