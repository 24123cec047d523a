// Tensors for the class API, as tt-metal had them in April 2026.
#pragma once

#include "cradle/classes/tensor_traits.h"
#include "experimental/noc.h"
