// The stateful calls whose flags say which registers to set: source, NOC tile, destination and
// length, each in capitals if so. As upstream, they program the command buffer and keep the count.
#pragma once

#include "cradle/dataflow/noc_counters.h"
#include "cradle/dataflow/raw_registers.h"

inline constexpr uint32_t CQ_NOC_FLAG_SRC = 1, CQ_NOC_FLAG_NOC = 2, CQ_NOC_FLAG_DST = 4,
                          CQ_NOC_FLAG_LEN = 8;
inline constexpr uint32_t CQ_NOC_CMD_FLAG_MCAST = 1, CQ_NOC_CMD_FLAG_LINKED = 2,
                          CQ_NOC_CMD_FLAG_POSTED = 4;

// Each counts up through its flags.
// clang-format off
enum CQNocFlags {
    CQ_NOC_sndl, CQ_NOC_Sndl, CQ_NOC_sNdl, CQ_NOC_SNdl, CQ_NOC_snDl, CQ_NOC_SnDl, CQ_NOC_sNDl, CQ_NOC_SNDl,
    CQ_NOC_sndL, CQ_NOC_SndL, CQ_NOC_sNdL, CQ_NOC_SNdL, CQ_NOC_snDL, CQ_NOC_SnDL, CQ_NOC_sNDL, CQ_NOC_SNDL,
};
enum CQNocCmdFlags {
    CQ_NOC_mkp, CQ_NOC_Mkp, CQ_NOC_mKp, CQ_NOC_MKp, CQ_NOC_mkP, CQ_NOC_MkP, CQ_NOC_mKP, CQ_NOC_MKP,
};
// clang-format on
enum CQNocWait { CQ_NOC_wait, CQ_NOC_WAIT };
enum CQNocSend { CQ_NOC_send, CQ_NOC_SEND };

namespace cradle {

template <uint32_t buffer, CQNocWait waits>
CRADLE_INLINE void await_buffer(uint32_t noc) {
    while (waits && !noc_cmd_buf_ready(noc, buffer)) {
    }
}

// `far` is NOC_TARG_ADDR_LO or NOC_RET_ADDR_LO. The calls differ in which flag sets its upper half.
template <uint32_t buffer, uint32_t far, bool sets_low, bool sets_upper, bool sets_tile>
CRADLE_INLINE void set_far_end(uint32_t noc, uint32_t tile, uint64_t address) {
    if constexpr (sets_low)
        NOC_CMD_BUF_WRITE_REG(noc, buffer, far, static_cast<uint32_t>(address));
    if constexpr (sets_upper)
        NOC_CMD_BUF_WRITE_REG(noc, buffer, far + NOC_TARG_ADDR_MID - NOC_TARG_ADDR_LO,
                              address >> 32);
    if constexpr (sets_tile)
        NOC_CMD_BUF_WRITE_REG(noc, buffer, far + NOC_TARG_ADDR_HI - NOC_TARG_ADDR_LO, tile);
}

template <uint32_t buffer, uint32_t near, bool sets_near, CQNocFlags flags, CQNocSend sends>
CRADLE_INLINE void set_rest(uint32_t noc, uint32_t address, uint32_t size) {
    if constexpr (sets_near)
        NOC_CMD_BUF_WRITE_REG(noc, buffer, near, address);
    if constexpr (flags & CQ_NOC_FLAG_LEN)
        NOC_CMD_BUF_WRITE_REG(noc, buffer, NOC_AT_LEN_BE, size);
    if constexpr (sends)
        NOC_CMD_BUF_WRITE_REG(noc, buffer, NOC_CMD_CTRL, NOC_CTRL_SEND_REQ);
}

template <uint8_t mode, uint32_t buffer, CQNocFlags flags, CQNocSend sends, uint32_t upper_flag>
CRADLE_INLINE void read_by_flags(uint32_t noc, uint32_t tile, uint64_t from, uint32_t to,
                                 uint32_t size) {
    if constexpr (sends)
        noc_counter<NocBarrierType::READS_NUM_ISSUED>(mode, noc) += 1;
    set_far_end<buffer, NOC_TARG_ADDR_LO, (flags & CQ_NOC_FLAG_SRC) != 0, (flags & upper_flag) != 0,
                (flags & CQ_NOC_FLAG_NOC) != 0>(noc, tile, from);
    set_rest<buffer, NOC_RET_ADDR_LO, (flags & CQ_NOC_FLAG_DST) != 0, flags, sends>(noc, to, size);
}

// As upstream, it counts the write even if it does not send it.
template <uint8_t mode, uint32_t buffer, CQNocFlags flags, CQNocSend sends, bool counts,
          bool posted, uint32_t upper_flag>
CRADLE_INLINE void write_by_flags(uint32_t noc, uint32_t from, uint32_t tile, uint64_t to,
                                  uint32_t size, uint32_t destinations) {
    if constexpr (counts && posted) {
        noc_counter<NocBarrierType::POSTED_WRITES_NUM_ISSUED>(mode, noc) += 1;
    } else if constexpr (counts) {
        noc_counter<NocBarrierType::NONPOSTED_WRITES_NUM_ISSUED>(mode, noc) += 1;
        noc_counter<NocBarrierType::NONPOSTED_WRITES_ACKED>(mode, noc) += destinations;
    }
    set_far_end<buffer, NOC_RET_ADDR_LO, (flags & CQ_NOC_FLAG_DST) != 0, (flags & upper_flag) != 0,
                (flags & CQ_NOC_FLAG_NOC) != 0>(noc, tile, to);
    set_rest<buffer, NOC_TARG_ADDR_LO, (flags & CQ_NOC_FLAG_SRC) != 0, flags, sends>(noc, from,
                                                                                     size);
}

} // namespace cradle

template <uint32_t cmd_buf>
CRADLE_INLINE void noc_read_init_state(uint32_t noc) {
    NOC_CMD_BUF_WRITE_REG(noc, cmd_buf, NOC_CTRL,
                          NOC_CMD_RD | NOC_CMD_RESP_MARKED | NOC_CMD_VC_STATIC |
                              NOC_CMD_STATIC_VC(NOC_UNICAST_WRITE_VC));
}

template <uint32_t cmd_buf, CQNocCmdFlags flags = CQ_NOC_mkp>
CRADLE_INLINE void noc_write_init_state(uint32_t noc, uint32_t vc) {
    using cradle::flag_if;
    NOC_CMD_BUF_WRITE_REG(
        noc, cmd_buf, NOC_CTRL,
        NOC_CMD_WR | NOC_CMD_VC_STATIC | NOC_CMD_STATIC_VC(vc) |
            flag_if(flags & CQ_NOC_CMD_FLAG_MCAST, NOC_CMD_BRCST_PACKET | NOC_CMD_PATH_RESERVE) |
            flag_if(flags & CQ_NOC_CMD_FLAG_LINKED, NOC_CMD_VC_LINKED) |
            flag_if(!(flags & CQ_NOC_CMD_FLAG_POSTED), NOC_CMD_RESP_MARKED));
}

template <uint8_t mode = DM_DEDICATED_NOC, uint32_t cmd_buf, CQNocFlags flags,
          CQNocSend send = CQ_NOC_SEND, CQNocWait wait = CQ_NOC_WAIT>
CRADLE_INLINE void noc_read_with_state(uint32_t noc, uint64_t src_addr, uint32_t dst_addr,
                                       uint32_t size) {
    cradle::await_buffer<cmd_buf, wait>(noc);
    cradle::read_by_flags<mode, cmd_buf, flags, send, CQ_NOC_FLAG_NOC>(
        noc, src_addr >> NOC_ADDR_LOCAL_BITS, NOC_LOCAL_ADDR(src_addr), dst_addr, size);
}

template <uint8_t mode = DM_DEDICATED_NOC, uint32_t cmd_buf, CQNocFlags flags,
          CQNocSend send = CQ_NOC_SEND, CQNocWait wait = CQ_NOC_WAIT>
CRADLE_INLINE void noc_read_with_state(uint32_t noc, uint32_t src_noc_addr, uint64_t src_addr,
                                       uint32_t dst_addr, uint32_t size) {
    cradle::await_buffer<cmd_buf, wait>(noc);
    cradle::read_by_flags<mode, cmd_buf, flags, send, CQ_NOC_FLAG_SRC>(noc, src_noc_addr, src_addr,
                                                                       dst_addr, size);
}

template <uint8_t mode = DM_DEDICATED_NOC, uint32_t cmd_buf, CQNocFlags flags,
          CQNocSend send = CQ_NOC_SEND, CQNocWait wait = CQ_NOC_WAIT, bool update_counter = true,
          bool posted = false>
CRADLE_INLINE void noc_write_with_state(uint32_t noc, uint32_t src_addr, uint64_t dst_addr,
                                        uint32_t size = 0, uint32_t ndests = 1) {
    cradle::await_buffer<cmd_buf, wait>(noc);
    cradle::write_by_flags<mode, cmd_buf, flags, send, update_counter, posted, CQ_NOC_FLAG_NOC>(
        noc, src_addr, dst_addr >> NOC_ADDR_LOCAL_BITS, NOC_LOCAL_ADDR(dst_addr), size, ndests);
}

template <uint8_t mode = DM_DEDICATED_NOC, uint32_t cmd_buf, CQNocFlags flags,
          CQNocSend send = CQ_NOC_SEND, CQNocWait wait = CQ_NOC_WAIT, bool update_counter = true,
          bool posted = false>
CRADLE_INLINE void noc_wwrite_with_state(uint32_t noc, uint32_t src_addr, uint32_t dst_noc_addr,
                                         uint64_t dst_addr, uint32_t size = 0,
                                         uint32_t ndests = 1) {
    cradle::await_buffer<cmd_buf, wait>(noc);
    cradle::write_by_flags<mode, cmd_buf, flags, send, update_counter, posted, CQ_NOC_FLAG_DST>(
        noc, src_addr, dst_noc_addr, dst_addr, size, ndests);
}
