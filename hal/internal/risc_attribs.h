// Attributes that kernels put on pointers and functions.
#pragma once

#include <stdint.h>

// These tell the vendor's compiler how slow a load is. Stock GCC has no use for that.
#define tt_l1_ptr
#define tt_reg_ptr

#define FORCE_INLINE inline __attribute__((always_inline))

// What an inline write is aimed at. DEFAULT decides by the address.
enum class InlineWriteDst : uint8_t { DEFAULT = 0, L1 = 1, REG = 2 };
