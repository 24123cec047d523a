// Tensors for the class API, as tt-metal has them since May 2026.
#pragma once

#include "api/dataflow/noc.h"
#include "cradle/classes/tensor_traits.h"
