// The kernel's NOC, and where the banks are.
#pragma once

#include "cradle/engine.h"
#include "hostdev/dev_msgs.h"

inline constexpr uint8_t noc_index = NOC_INDEX;
inline constexpr uint8_t noc_mode = NOC_MODE;

#define NOC_CLEAR_OUTSTANDING_REQ_MASK ((1U << CRADLE_TRANSACTION_IDS) - 1)

inline constexpr const auto &dram_bank_to_noc_xy = cradle_own_port.dram_bank_tiles;
inline constexpr const auto &l1_bank_to_noc_xy = cradle_own_port.l1_bank_tiles;
inline constexpr const auto &bank_to_dram_offset = cradle_own_port.dram_bank_offsets;
inline constexpr int32_t bank_to_l1_offset[NUM_L1_BANKS] = {};
