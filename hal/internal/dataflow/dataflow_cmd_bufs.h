// The command buffer that each kind of request leaves by. Kinds that share a buffer overwrite each
// other's state.
#pragma once

#include "noc_nonblocking_api.h"

namespace cradle {

constexpr uint32_t own_buffer(uint32_t dedicated, uint32_t dynamic_brisc, uint32_t dynamic_ncrisc) {
    if (NOC_MODE == DM_DEDICATED_NOC)
        return dedicated;
    return proc_type == uint8_t(TensixProcessorTypes::DM0) ? dynamic_brisc : dynamic_ncrisc;
}

} // namespace cradle

inline constexpr uint32_t read_cmd_buf = cradle::own_buffer(
    BRISC_RD_CMD_BUF, DYNAMIC_NOC_BRISC_RD_CMD_BUF, DYNAMIC_NOC_NCRISC_RD_CMD_BUF);
inline constexpr uint32_t write_cmd_buf = cradle::own_buffer(
    BRISC_WR_CMD_BUF, DYNAMIC_NOC_BRISC_WR_CMD_BUF, DYNAMIC_NOC_NCRISC_WR_CMD_BUF);
inline constexpr uint32_t write_reg_cmd_buf = cradle::own_buffer(
    BRISC_WR_REG_CMD_BUF, DYNAMIC_NOC_BRISC_WR_REG_CMD_BUF, DYNAMIC_NOC_NCRISC_WR_REG_CMD_BUF);
inline constexpr uint32_t write_at_cmd_buf = cradle::own_buffer(
    BRISC_AT_CMD_BUF, DYNAMIC_NOC_BRISC_AT_CMD_BUF, DYNAMIC_NOC_NCRISC_AT_CMD_BUF);
