/* The matrix unit on 8-bit integers. Private to this folder; the arguments are as in path.h. */
#pragma once

#include "host/tensix/maths/maths.h"

void integer_eltwise(uint32_t *dst, const uint32_t *a, const uint32_t *b, unsigned count,
                     struct maths_eltwise how);
void integer_matmul(uint32_t *dst, const struct maths_source *left,
                    const struct maths_source *right, unsigned phases);
