/* Which tensors a program may use without a warning. Any tensor's address reaches it. */
#pragma once

#include "host/model/program/program.h"

void program_list_tensor(struct program *program, const struct tensor *tensor);
bool program_lists_tensor(const struct program *program, const struct tensor *tensor);

/* Whether the program lists other tensors, but neither lists this one nor has a buffer in it. No
 * program lists a global semaphore. */
bool program_omits_tensor(const struct program *program, const struct tensor *tensor);
