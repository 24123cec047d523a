// What every header of the compute API starts from. A compute kernel is compiled once for each of
// its three threads. UNPACK(), MATH() and PACK() keep their argument in one of them, and only that
// thread has the llk_* calls of its unit.
#pragma once

#ifndef COMPILE_FOR_TRISC
#error "the compute API is for kernels whose config is compute"
#endif

#include "ckernel.h"
#include "cradle/compute/descriptors.h"
#include "cradle/compute/fields.h"
#include "hostdevcommon/kernel_structs.h"
#include "internal/circular_buffer_interface.h"

#define ALWI inline __attribute__((always_inline))

#ifdef TRISC_UNPACK
#include "cradle/compute/llk_unpack.h"
#define UNPACK(...) __VA_ARGS__
#else
#define UNPACK(...)
#endif

#ifdef TRISC_MATH
#include "cradle/compute/llk_math.h"
#define MATH(...) __VA_ARGS__
#else
#define MATH(...)
#endif

#ifdef TRISC_PACK
#include "cradle/compute/llk_pack.h"
#define PACK(...) __VA_ARGS__
#else
#define PACK(...)
#endif
