// What every header of the compute API starts from. A compute kernel is compiled once for each of
// its three threads, and UNPACK(), MATH() and PACK() keep their argument in one of them.
#pragma once

#ifndef COMPILE_FOR_TRISC
#error "the compute API is for kernels whose config is compute"
#endif

#include "ckernel.h"
#include "cradle/compute/command.h"
#include "cradle/dataflow/tile_formats.h"
#include "hostdevcommon/kernel_structs.h"
#include "internal/risc_attribs.h"

#define ALWI inline __attribute__((always_inline))

#ifdef TRISC_UNPACK
#define UNPACK(...) __VA_ARGS__
#else
#define UNPACK(...)
#endif

#ifdef TRISC_MATH
#define MATH(...) __VA_ARGS__
#else
#define MATH(...)
#endif

#ifdef TRISC_PACK
#define PACK(...) __VA_ARGS__
#else
#define PACK(...)
#endif

inline constexpr bool DST_ACCUM_MODE = CRADLE_DST_32_BIT;
inline constexpr bool APPROX = CRADLE_MATH_APPROX;
