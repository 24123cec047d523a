// Upstream's names for the NOC's registers and counters, each refused by name. The engine takes
// requests, not register writes, so none of these could mean anything.
#pragma once

#include <cstdint>

#include "abi/memory_map.h"
#include "cradle/refusal.h"
#include "stream_io_map.h"

#define CRADLE_RAW CRADLE_REFUSED("raw NOC registers")

CRADLE_RAW void NOC_CMD_BUF_WRITE_REG(uint32_t noc, uint32_t buf, uint32_t addr, uint32_t val);
CRADLE_RAW uint32_t NOC_CMD_BUF_READ_REG(uint32_t noc, uint32_t buf, uint32_t addr);
CRADLE_RAW uint32_t NOC_STATUS_READ_REG(uint32_t noc, uint32_t reg_id);
CRADLE_RAW uint32_t NOC_CFG_READ_REG(uint32_t noc, uint32_t reg_id);
CRADLE_RAW uint32_t NOC_STREAM_READ_REG(uint32_t stream_id, uint32_t reg_id);
CRADLE_RAW void NOC_STREAM_WRITE_REG(uint32_t stream_id, uint32_t reg_id, uint32_t val);
CRADLE_RAW uint32_t STREAM_REG_ADDR(uint32_t stream_id, uint32_t reg_id);
CRADLE_RAW uint32_t noc_available_transactions(uint32_t noc, uint32_t trid);
CRADLE_RAW void wait_for_sync_register_value(uintptr_t addr, int32_t val);

CRADLE_RAW void NOC_CFG_WRITE_REG(uint32_t noc, uint32_t reg_id, uint32_t val);

enum class NocBarrierType : uint8_t {
    READS_NUM_ISSUED,
    NONPOSTED_WRITES_NUM_ISSUED,
    NONPOSTED_WRITES_ACKED,
    NONPOSTED_ATOMICS_ACKED,
    POSTED_WRITES_NUM_ISSUED,
};

template <uint8_t processor, NocBarrierType counter>
CRADLE_RAW uint32_t get_noc_counter_val(uint32_t noc);
template <uint8_t processor, NocBarrierType counter>
CRADLE_RAW void set_noc_counter_val(uint32_t noc, uint32_t val);
template <uint8_t processor, NocBarrierType counter>
CRADLE_RAW void inc_noc_counter_val(uint32_t noc, uint32_t inc = 1);

// The same goes for the stateful calls that dispatch kernels use, which name registers by flags.
template <uint8_t mode = 0, uint32_t cmd_buf = 0, auto... flags, typename... Arguments>
CRADLE_RAW void noc_read_with_state(Arguments...);
template <uint8_t mode = 0, uint32_t cmd_buf = 0, auto... flags, typename... Arguments>
CRADLE_RAW void noc_write_with_state(Arguments...);
template <uint8_t mode = 0, uint32_t cmd_buf = 0, auto... flags, typename... Arguments>
CRADLE_RAW void noc_wwrite_with_state(Arguments...);
template <uint32_t cmd_buf, auto... flags, typename... Arguments>
CRADLE_RAW void noc_read_init_state(Arguments...);
template <uint32_t cmd_buf, auto... flags, typename... Arguments>
CRADLE_RAW void noc_write_init_state(Arguments...);

#undef CRADLE_RAW

// Only the calls above could use these, so their values are not the card's. A register's is an
// address at which a load or a store is refused.
enum : uint32_t {
    NOC_TARG_ADDR_LO = CRADLE_NOC_REGISTERS_BASE,
    NOC_TARG_ADDR_MID = NOC_TARG_ADDR_LO,
    NOC_TARG_ADDR_HI = NOC_TARG_ADDR_LO,
    NOC_TARG_ADDR_COORDINATE = NOC_TARG_ADDR_LO,
    NOC_RET_ADDR_LO = NOC_TARG_ADDR_LO,
    NOC_RET_ADDR_MID = NOC_TARG_ADDR_LO,
    NOC_RET_ADDR_HI = NOC_TARG_ADDR_LO,
    NOC_RET_ADDR_COORDINATE = NOC_TARG_ADDR_LO,
    NOC_PACKET_TAG = NOC_TARG_ADDR_LO,
    NOC_CTRL = NOC_TARG_ADDR_LO,
    NOC_AT_LEN_BE = NOC_TARG_ADDR_LO,
    NOC_AT_DATA = NOC_TARG_ADDR_LO,
    NOC_BRCST_EXCLUDE = NOC_TARG_ADDR_LO,
    NOC_CMD_CTRL = NOC_TARG_ADDR_LO,
    NOC_NODE_ID = NOC_TARG_ADDR_LO,
};

inline constexpr uint32_t NOC_CTRL_SEND_REQ = 0, NOC_CMD_CPY = 0, NOC_CMD_RD = 0, NOC_CMD_WR = 0,
                          NOC_CMD_AT = 0, NOC_CMD_WR_INLINE = 0, NOC_CMD_RESP_MARKED = 0,
                          NOC_CMD_VC_STATIC = 0, NOC_CMD_VC_LINKED = 0, NOC_CMD_PATH_RESERVE = 0,
                          NOC_CMD_BRCST_PACKET = 0, NOC_CMD_BRCST_SRC_INCLUDE = 0,
                          NOC_AT_INS_INCR_GET = 0;
enum { CQ_NOC_SNDL, CQ_NOC_SEND, CQ_NOC_WAIT };

// clang-format off
constexpr uint32_t NOC_CMD_STATIC_VC(uint32_t field) { return field; }
constexpr uint32_t NOC_PACKET_TAG_TRANSACTION_ID(uint32_t field) { return field; }
constexpr uint32_t NOC_AT_INS(uint32_t field) { return field; }
constexpr uint32_t NOC_AT_WRAP(uint32_t field) { return field; }
constexpr uint32_t NOC_AT_IND_32(uint32_t field) { return field; }
constexpr uint32_t NOC_AT_IND_32_SRC(uint32_t field) { return field; }
// clang-format on

// Declared but never defined: a use that survives optimisation does not link, and
// host/image/link.c says why.
namespace cradle::raw_registers {

extern uint32_t noc_reads_num_issued[], noc_nonposted_writes_num_issued[],
    noc_nonposted_writes_acked[], noc_nonposted_atomics_acked[], noc_posted_writes_num_issued[];

} // namespace cradle::raw_registers

using namespace cradle::raw_registers;
