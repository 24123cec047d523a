// One rule about what is still on its way for each value of RULE: broken with FAULT, and kept
// without. Where both RISCs run it, NCRISC has its turn before BRISC.
// lint: -DRULE=COUNTS_AFTER_FLUSH -DFAULT=1
#include "api/dataflow/dataflow_api.h"

enum Rule {
    COUNTS_AFTER_FLUSH,
    COUNTS_AFTER_TAGGED_FLUSH,
    RESET_IN_READ,
    RESET_AFTER_FLUSH,
    RESET_IN_INCREMENT,
    RESET_OF_ANOTHER_ID,
    RESET_AGAIN,
    FLUSH_AT_EXIT,
    RESET_BY_OTHER_RISC,
    BARRIER_BY_OTHER_RISC,
    SHARED_BY_CALL,
    SHARED_BY_REGISTER,
};

constexpr uint32_t NOC = 0, BYTES = 64, TRID = 3;

FORCE_INLINE void write(uint32_t trid) {
    noc_async_write_set_trid(trid, NOC);
    noc_async_write(MEM_ZEROS_BASE, get_noc_addr(get_write_ptr(0), NOC), BYTES, NOC); // the write
    noc_async_write_set_trid(0, NOC);
}

FORCE_INLINE void read(uint32_t trid) {
    noc_async_read_set_trid(trid, NOC);
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE, NOC), get_write_ptr(1), BYTES, NOC); // the read
    noc_async_read_set_trid(0, NOC);
}

FORCE_INLINE void reset(uint32_t ids = NOC_CLEAR_OUTSTANDING_REQ_MASK) {
    reset_noc_trid_barrier_counter(ids, NOC); // the reset
}

FORCE_INLINE void take_counts() {
    noc_mode == DM_DYNAMIC_NOC ? dynamic_noc_local_state_init() : noc_local_state_init(NOC);
}

// NOLINTNEXTLINE(readability-function-size): a table
void run_on_ncrisc() {
    switch (RULE) {
    case COUNTS_AFTER_FLUSH:
        write(0);
        noc_async_writes_flushed(NOC);
        if (!FAULT)
            noc_async_write_barrier(NOC);
        take_counts();
        noc_async_writes_flushed(NOC);
        noc_async_write_barrier(NOC); // <- COUNTS_AFTER_FLUSH
        break;
    case COUNTS_AFTER_TAGGED_FLUSH:
        write(TRID);
        noc_async_write_flushed_with_trid(TRID, NOC);
        noc_async_write_barrier_with_trid(TRID + FAULT, NOC);
        take_counts();
        noc_async_write_barrier(NOC); // <- COUNTS_AFTER_TAGGED_FLUSH
        break;
    case RESET_IN_READ:
        read(TRID);
        if (!FAULT)
            noc_async_read_barrier(NOC);
        reset();
        noc_async_read_barrier_with_trid(TRID, NOC); // <- RESET_IN_READ
        break;
    case RESET_AFTER_FLUSH:
        write(FAULT ? TRID : 0);
        noc_async_writes_flushed(NOC);
        reset();
        noc_async_write_barrier(NOC);
        read(TRID);
        noc_async_read_barrier_with_trid(TRID, NOC); // <- RESET_AFTER_FLUSH
        break;
    case RESET_IN_INCREMENT: // only in dynamic mode does it take the read buffer's id
        noc_async_read_set_trid(FAULT ? TRID : 0, NOC);
        noc_semaphore_inc(get_noc_addr(get_semaphore(1), NOC), 1, NOC);
        reset();
        noc_async_atomic_barrier(NOC);
        read(TRID);
        while (!ncrisc_noc_read_with_transaction_id_flushed(NOC, TRID)) { // <- RESET_IN_INCREMENT
        }
        break;
    case RESET_OF_ANOTHER_ID:
        read(TRID);
        reset(FAULT ? 1 << TRID : ~(1U << TRID));
        noc_async_read_barrier_with_trid(TRID, NOC); // <- RESET_OF_ANOTHER_ID
        break;
    case RESET_AGAIN:
        read(TRID);
        reset();
        noc_async_read_barrier(NOC);
        if (!FAULT)
            reset();
        read(TRID);
        noc_async_read_barrier_with_trid(TRID, NOC); // <- RESET_AGAIN
        break;
    case FLUSH_AT_EXIT:
        write(0);
        FAULT ? noc_async_writes_flushed(NOC) : noc_async_write_barrier(NOC);
        break;
    default:
        write(TRID);
        noc_async_writes_flushed(NOC);
        noc_semaphore_set(reinterpret_cast<volatile uint32_t *>(get_semaphore(0)), 1);
    }
}

void run_on_brisc() {
    constexpr uint32_t buffer = FAULT ? DYNAMIC_NOC_NCRISC_WR_CMD_BUF : write_cmd_buf;
    const uint64_t there = get_noc_addr(get_write_ptr(1), NOC);
    noc_semaphore_wait(reinterpret_cast<volatile uint32_t *>(get_semaphore(0)), 1);
    switch (RULE) {
    case RESET_BY_OTHER_RISC:
        if (!FAULT)
            noc_async_write_barrier(NOC);
        reset();
        read(TRID);
        noc_async_read_barrier_with_trid(TRID, NOC); // <- RESET_BY_OTHER_RISC
        break;
    case BARRIER_BY_OTHER_RISC:
        noc_async_write_barrier(FAULT ? 1 - NOC : NOC);
        return;
    case SHARED_BY_CALL:
        ncrisc_noc_write_set_state<false, true>(NOC, buffer, there, BYTES); // <- SHARED_BY_CALL
        break;
    default:
        NOC_CMD_BUF_WRITE_REG(NOC, buffer, NOC_AT_LEN_BE, BYTES); // <- SHARED_BY_REGISTER
        NOC_CMD_BUF_WRITE_REG(NOC, DYNAMIC_NOC_NCRISC_RD_CMD_BUF, NOC_AT_LEN_BE, BYTES); // unused
    }
    noc_async_write_barrier(NOC);
}

void kernel_main() {
    proc_type == 0 ? run_on_brisc() : run_on_ncrisc();
}
