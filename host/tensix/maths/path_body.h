/* Defines the table PATH of inner loops. vector.h lists what else the includer must define. */
#pragma once

#include "host/tensix/maths/vector_eltwise.h"
#include "host/tensix/maths/vector_matmul.h"
#include "host/tensix/maths/vector_pack.h"
#include "host/tensix/maths/vector_unpack.h"

const struct maths_path PATH = {
    .unpack = unpack,
    .pack = pack,
    .move = move,
    .eltwise = eltwise,
    .matmul = matmul,
    .sum_rows = sum_rows,
    .max_rows = max_rows,
};
