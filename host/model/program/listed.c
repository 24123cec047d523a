#include "host/model/program/listed.h"

void program_list_tensor(struct program *program, const struct tensor *tensor) {
    program->has_io_tensors = true;
    program_use_tensor(program, tensor);
}

bool program_lists_tensor(const struct program *program, const struct tensor *tensor) {
    FOR_EACH (listed, program->tensors) {
        if (listed == tensor)
            return true;
    }
    return false;
}

/* Only a stand-in that names it reaches a tensor on the host. */
bool program_omits_tensor(const struct program *program, const struct tensor *tensor) {
    FOR_EACH (cb, program->cbs) {
        if (cb->tensor == tensor)
            return false;
    }
    return program->has_io_tensors && tensor->memory != MEMORY_HOST && !tensor->is_semaphore &&
           !program_lists_tensor(program, tensor);
}
