// The NOC's registers, for kernels that program a command buffer themselves. A request that is sent
// so is checked like any other, but the kernel has to count it: see noc_counters.h.
#pragma once

#include <cstdint>

#include "cradle/requests.h"
#include "hostdev/dev_msgs.h"
#include "stream_io_map.h"

namespace cradle {

CRADLE_INLINE volatile uint32_t &noc_register(uint32_t noc, uint32_t buffer, uint32_t address) {
    require_noc();
    return *reinterpret_cast<volatile uint32_t *>(address +
                                                  NOC_CMD_BUF_INSTANCE_OFFSET(noc, buffer));
}

} // namespace cradle

inline constexpr uint32_t NUM_NOC_CMD_BUFS = CRADLE_COMMAND_BUFFERS;
inline constexpr uint32_t NOC_TARG_ADDR_COORDINATE = NOC_TARG_ADDR_HI;
inline constexpr uint32_t NOC_RET_ADDR_COORDINATE = NOC_RET_ADDR_HI;

#define MY_NOC_ENCODING(noc) NOC_CFG_READ_REG(noc, NOC_ID_LOGICAL)

CRADLE_INLINE void NOC_CMD_BUF_WRITE_REG(uint32_t noc, uint32_t buf, uint32_t addr, uint32_t val) {
    cradle::noc_register(noc, buf, addr) = val;
}

CRADLE_INLINE uint32_t NOC_CMD_BUF_READ_REG(uint32_t noc, uint32_t buf, uint32_t addr) {
    return cradle::noc_register(noc, buf, addr);
}

// Its last request has left, so its registers may be stored to.
CRADLE_INLINE bool noc_cmd_buf_ready(uint32_t noc, uint32_t cmd_buf) {
    return NOC_CMD_BUF_READ_REG(noc, cmd_buf, NOC_CMD_CTRL) == NOC_CTRL_STATUS_READY;
}

CRADLE_INLINE uint32_t NOC_CFG_READ_REG(uint32_t noc, uint32_t reg_id) {
    return cradle::noc_register(noc, 0, NOC_CFG(reg_id));
}

CRADLE_INLINE void noc_clear_packet_tag(uint32_t noc, uint32_t cmd_buf) {
    NOC_CMD_BUF_WRITE_REG(noc, cmd_buf, NOC_PACKET_TAG, 0);
}

CRADLE_INLINE void noc_clear_packet_tags(uint32_t noc) {
    for (uint32_t buffer = 0; buffer < NUM_NOC_CMD_BUFS; buffer++)
        noc_clear_packet_tag(noc, buffer);
}

CRADLE_INLINE void NOC_CFG_WRITE_REG(uint32_t, uint32_t, uint32_t) {
    cradle::refuse<"the NOC's configuration registers">();
}

CRADLE_INLINE uint32_t NOC_STATUS_READ_REG(uint32_t, uint32_t) {
    cradle::refuse<"the NOC's status registers">();
}

CRADLE_INLINE uint32_t noc_available_transactions(uint32_t noc, uint32_t trid) {
    return NOC_MAX_TRANSACTION_ID_COUNT -
           NOC_STATUS_READ_REG(noc, NIU_MST_REQS_OUTSTANDING_ID(trid));
}

CRADLE_INLINE bool noc_nonposted_writes_sent_at_count(uint32_t noc, uint32_t count) {
    return static_cast<int32_t>(NOC_STATUS_READ_REG(noc, NIU_MST_NONPOSTED_WR_REQ_SENT) - count) >=
           0;
}
