// The kinds of core on a chip, and of RISC on a Tensix core.
#pragma once

#include <stdint.h>

#define LOG_BASE_2_OF_DRAM_ALIGNMENT __builtin_ctz(CRADLE_DRAM_ALIGNMENT)
#define LOG_BASE_2_OF_L1_ALIGNMENT __builtin_ctz(CRADLE_L1_ALIGNMENT)

// DRAM cores are left out: their enumerator would take a name that kernels use for themselves.
enum ProgrammableCoreType { TENSIX = 0, ACTIVE_ETH = 1, IDLE_ETH = 2 };

enum class TensixProcessorTypes : uint8_t { DM0, DM1, MATH0, MATH1, MATH2, COUNT };

// In tiles.
#ifdef ARCH_BLACKHOLE
inline constexpr uint8_t noc_size_x = 17, noc_size_y = 12;
#else
inline constexpr uint8_t noc_size_x = 10, noc_size_y = 12;
#endif

inline constexpr uint8_t MaxDMProcessorsPerCoreType = 2;
