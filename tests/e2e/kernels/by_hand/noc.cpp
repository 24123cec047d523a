// Core (0,0) sends its row of `data` to the others' rows, register by register. The first common
// argument chooses a way of doing so.
#include "api/dataflow/dataflow_api.h"

constexpr uint32_t ROW_BYTES = 64, OTHERS = 2;
constexpr uint32_t STATIC_VC = NOC_CMD_VC_STATIC | NOC_CMD_STATIC_VC(1);
constexpr uint32_t WRITE = STATIC_VC | NOC_CMD_WR | NOC_CMD_RESP_MARKED;
constexpr uint32_t MULTICAST = NOC_CMD_VC_STATIC | NOC_CMD_STATIC_VC(NOC_MULTICAST_WRITE_VC) |
                               NOC_CMD_WR | NOC_CMD_RESP_MARKED | NOC_CMD_BRCST_PACKET;

FORCE_INLINE void set(uint32_t buffer, uint32_t address, uint32_t value) {
    NOC_CMD_BUF_WRITE_REG(noc_index, buffer, address, value);
}

FORCE_INLINE void await_buffer(uint32_t buffer) {
    while (!noc_cmd_buf_ready(noc_index, buffer)) {
    }
}

FORCE_INLINE void send(uint32_t buffer) {
    set(buffer, NOC_CMD_CTRL, NOC_CTRL_SEND_REQ);
}

FORCE_INLINE void program_write(uint32_t control, uint32_t from, uint64_t to) {
    set(write_cmd_buf, NOC_CTRL, control);
    set(write_cmd_buf, NOC_RET_ADDR_COORDINATE, to >> NOC_ADDR_COORD_SHIFT);
    set(write_cmd_buf, NOC_RET_ADDR_LO, static_cast<uint32_t>(to));
    set(write_cmd_buf, NOC_TARG_ADDR_LO, from);
    set(write_cmd_buf, NOC_AT_LEN_BE, ROW_BYTES);
}

template <NocBarrierType counter>
FORCE_INLINE void count(uint32_t *dedicated, uint32_t amount) {
    if constexpr (noc_mode == DM_DYNAMIC_NOC)
        inc_noc_counter_val<proc_type, counter>(noc_index, amount);
    else
        dedicated[noc_index] += amount;
}

FORCE_INLINE void count_writes(uint32_t writes, uint32_t acks) {
    count<NocBarrierType::NONPOSTED_WRITES_NUM_ISSUED>(noc_nonposted_writes_num_issued, writes);
    count<NocBarrierType::NONPOSTED_WRITES_ACKED>(noc_nonposted_writes_acked, acks);
}

template <uint8_t mode>
FORCE_INLINE bool are_writes_sent() {
    return mode == DM_DYNAMIC_NOC ? ncrisc_dynamic_noc_nonposted_writes_sent(noc_index)
                                  : ncrisc_noc_nonposted_writes_sent(noc_index);
}

FORCE_INLINE void program_increment(uint64_t word, uint32_t amount, uint32_t wrap = 31,
                                    bool sets_return = noc_mode == DM_DYNAMIC_NOC) {
    if (sets_return)
        set(write_at_cmd_buf, NOC_RET_ADDR_LO, MEM_NOC_ATOMIC_RET_VAL_ADDR);
    set(write_at_cmd_buf, NOC_TARG_ADDR_LO, static_cast<uint32_t>(word));
    set(write_at_cmd_buf, NOC_TARG_ADDR_COORDINATE, word >> NOC_ADDR_COORD_SHIFT);
    set(write_at_cmd_buf, NOC_AT_LEN_BE,
        NOC_AT_INS(NOC_AT_INS_INCR_GET) | NOC_AT_WRAP(wrap) | NOC_AT_IND_32(word / 4 % 4));
    set(write_at_cmd_buf, NOC_AT_DATA, amount);
    set(write_at_cmd_buf, NOC_CTRL, STATIC_VC | NOC_CMD_AT | NOC_CMD_RESP_MARKED);
}

FORCE_INLINE void write_inline(uint64_t word, uint32_t value, uint32_t enables) {
    set(write_at_cmd_buf, NOC_TARG_ADDR_LO, static_cast<uint32_t>(word));
    set(write_at_cmd_buf, NOC_TARG_ADDR_COORDINATE, word >> NOC_ADDR_COORD_SHIFT);
    set(write_at_cmd_buf, NOC_AT_LEN_BE, enables);
    set(write_at_cmd_buf, NOC_AT_DATA, value);
    set(write_at_cmd_buf, NOC_CTRL, WRITE | NOC_CMD_WR_INLINE);
    send(write_at_cmd_buf);
    count_writes(1, 1);
    noc_async_write_barrier();
}

// NOLINTNEXTLINE(readability-function-size): a table
void kernel_main() {
    const uint32_t row = get_common_arg_val<uint32_t>(1);
    const uint32_t y = worker_logical_row_to_virtual_row[my_logical_y_];
    const uint32_t x1 = worker_logical_col_to_virtual_col[1];
    const uint32_t x2 = worker_logical_col_to_virtual_col[2];
    const uint64_t second = get_noc_addr(x1, y, row), third = get_noc_addr(x2, y, row);
    const uint64_t both = get_noc_multicast_addr(x1, y, x2, y, row);
    switch (get_common_arg_val<uint32_t>(0)) {
    case 0: // write
        program_write(WRITE, row, second);
        count_writes(1, 1);
        send(write_cmd_buf);
        noc_async_write_barrier();
        break;
    case 1: // multicast
        program_write(MULTICAST, row, both);
        send(write_cmd_buf);
        count_writes(1, OTHERS);
        noc_async_write_barrier();
        break;
    case 2: // read
        if constexpr (noc_mode == DM_DYNAMIC_NOC)
            noc_read_init_state<read_cmd_buf>(noc_index);
        noc_read_with_state<noc_mode, read_cmd_buf, CQ_NOC_SNDL>(noc_index, third, row, ROW_BYTES);
        noc_async_read_barrier();
        break;
    case 3: // increment
        program_increment(second + 8, 100);
        send(write_at_cmd_buf);
        count<NocBarrierType::NONPOSTED_ATOMICS_ACKED>(noc_nonposted_atomics_acked, 1);
        noc_async_atomic_barrier();
        break;
    case 4: // registers after the API
        noc_async_write(row, second, ROW_BYTES);
        await_buffer(write_cmd_buf);
        set(write_cmd_buf, NOC_RET_ADDR_COORDINATE, third >> NOC_ADDR_COORD_SHIFT);
        send(write_cmd_buf);
        count_writes(1, 1);
        noc_async_write_barrier();
        break;
    case 5: // the API after registers
        noc_write_init_state<write_cmd_buf>(noc_index, 1);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_sNdL, CQ_NOC_send, CQ_NOC_WAIT, false>(
            noc_index, 0, third, ROW_BYTES);
        noc_async_write_one_packet_with_state(row, row);
        noc_async_write_barrier();
        break;
    case 6: // reads counted afterwards
        noc_async_read_one_packet_set_state(second, ROW_BYTES / 2);
        noc_async_read_one_packet_with_state<false>(row, row);
        noc_async_read_one_packet_with_state<false>(row + ROW_BYTES / 2, row + ROW_BYTES / 2);
        noc_async_read_inc_num_issued(2);
        noc_async_read_barrier();
        break;
    case 7: // write never counted
        program_write(WRITE, row, second);
        send(write_cmd_buf);
        noc_async_write_barrier(); // <-
        break;
    case 8: // multicast counted as one acknowledgement
        program_write(MULTICAST, row, both);
        send(write_cmd_buf);
        count_writes(1, 1);
        noc_async_writes_flushed();
        noc_async_write_barrier(); // <-
        break;
    case 9: // write counted twice
        noc_async_write(row, second, ROW_BYTES);
        count_writes(1, 1);
        while (!are_writes_sent<noc_mode>()) { // <-
        }
        break;
    case 10: // reads never counted
        noc_async_read_one_packet_set_state(second, ROW_BYTES);
        noc_async_read_one_packet_with_state<false>(row, row);
        noc_async_read_barrier(); // <-
        break;
    case 11: // counted as in the other mode
        noc_write_init_state<write_cmd_buf>(noc_index, 1);
        noc_write_with_state<1 - noc_mode, write_cmd_buf, CQ_NOC_SNDL>(noc_index, row, second, 16);
        noc_async_writes_flushed(); // <-
        break;
    case 12: // counts taken in flight
        noc_async_read(second, row, ROW_BYTES);
        noc_mode == DM_DYNAMIC_NOC ? dynamic_noc_local_state_init() : ncrisc_noc_counters_init();
        noc_async_read_barrier(); // <-
        break;
    case 13: // registers replaced
        program_write(WRITE, row, second);
        noc_async_write(row, third, ROW_BYTES);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_sndl>(noc_index, 0, 0); // <-
        break;
    case 14: // registers never set
        noc_write_init_state<write_cmd_buf>(noc_index, 1);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_SNDl>(noc_index, row, second); // <-
        break;
    case 15: // source changed in flight
        program_write(WRITE, row, second);
        count_writes(1, 1);
        send(write_cmd_buf);
        *reinterpret_cast<volatile uint32_t *>(row) = 0; // <-
        noc_async_write_barrier();
        break;
    case 16: // left uncounted
        noc_async_read_set_trid(1);
        noc_async_read_one_packet_set_state(second, ROW_BYTES);
        noc_async_read_one_packet_with_state_with_trid<true>(row, 0, row, 1); // <-
        noc_async_read_barrier_with_trid(1);
        break;
    case 17: // increment that wraps
        program_increment(second, 1, 3);
        send(write_at_cmd_buf);
        break;
    case 18:                                                                      // status register
        count_writes(0, NOC_STATUS_READ_REG(noc_index, NIU_MST_WR_ACK_RECEIVED)); // <-
        break;
    case 19: // sent by a call for the other mode
        ncrisc_noc_fast_read<1 - noc_mode>(noc_index, read_cmd_buf, second, row, ROW_BYTES);
        noc_async_read_barrier(); // <-
        break;
    case 20:                             // polled as in the other mode
        are_writes_sent<1 - noc_mode>(); // <-
        break;
    case 21: // count assigned
        program_write(WRITE, row, second);
        send(write_cmd_buf);
        noc_nonposted_writes_num_issued[noc_index] = 1;
        noc_async_writes_flushed(); // <-
        break;
    case 22: // sent again when ready
        noc_write_init_state<write_cmd_buf>(noc_index, 1);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_SNDL>(noc_index, row, second, 16);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_sNdL>(noc_index, 0, third, ROW_BYTES);
        noc_async_write_one_packet_set_state(second, ROW_BYTES);
        send(write_cmd_buf);
        count_writes(1, 1);
        noc_async_write_barrier();
        set(write_cmd_buf, NOC_AT_LEN_BE, 0);
        break;
    case 23: // preset left changed
        NOC_CMD_BUF_WRITE_REG(noc_index, read_cmd_buf, NOC_RET_ADDR_COORDINATE, 0); // <-
        break;
    case 24: // preset put back
        set(write_cmd_buf, NOC_TARG_ADDR_COORDINATE, 0);
        set(write_cmd_buf, NOC_TARG_ADDR_COORDINATE, MY_NOC_ENCODING(noc_index));
        noc_async_write(row, third, ROW_BYTES);
        noc_async_write_barrier();
        break;
    case 25: // multicast on a unicast channel
        program_write(WRITE | NOC_CMD_BRCST_PACKET, row, both);
        NOC_CMD_BUF_WRITE_REG(noc_index, write_cmd_buf, NOC_CMD_CTRL, NOC_CTRL_SEND_REQ); // <-
        break;
    case 26: // increment after a read
        noc_async_read(second, row, ROW_BYTES);
        noc_async_read_barrier();
        program_increment(third, 1, 31, false);
        NOC_CMD_BUF_WRITE_REG(noc_index, write_at_cmd_buf, NOC_CMD_CTRL, NOC_CTRL_SEND_REQ); // <-
        count<NocBarrierType::NONPOSTED_ATOMICS_ACKED>(noc_nonposted_atomics_acked, 1);
        noc_async_atomic_barrier();
        break;
    case 27: // increment that fetches
        program_increment(second, 1);
        set(write_at_cmd_buf, NOC_RET_ADDR_LO, row);
        send(write_at_cmd_buf); // <-
        break;
    case 28:                                       // inline write
        write_inline(second + 24, 122, 0xF << 24); // <-
        break;
    case 29:                                // inline write with another word's enables
        write_inline(second + 8, 122, 0xF); // <-
        break;
    case 30: // sent again at once
        noc_write_init_state<write_cmd_buf>(noc_index, 1);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_SNDL>(noc_index, row, second,
                                                                   ROW_BYTES);
        noc_write_with_state<noc_mode, write_cmd_buf, CQ_NOC_sNdl, CQ_NOC_SEND, CQ_NOC_wait>( // <-
            noc_index, 0, third);
        noc_async_write_barrier();
        break;
    case 31: // programmed straight after the API
        noc_async_read(second, row, ROW_BYTES);
        NOC_CMD_BUF_WRITE_REG(noc_index, read_cmd_buf, NOC_AT_LEN_BE, 16); // <-
        noc_async_read_barrier();
        break;
    case 32: // preset changed
        noc_async_write(row, third, ROW_BYTES);
        noc_async_write_barrier();
        set(write_cmd_buf, NOC_TARG_ADDR_COORDINATE, second >> NOC_ADDR_COORD_SHIFT);
        noc_async_write(row, third, ROW_BYTES); // <-
        noc_async_write_barrier();
        break;
    default:
        break;
    }
}
