// Upstream's names for the NOC's registers and counters, each refused by name. The engine takes
// requests, not register writes, so none of these could mean anything.
#pragma once

#include <cstdint>

#include "cradle/refusal.h"

#define CRADLE_RAW CRADLE_REFUSED("raw NOC registers")

CRADLE_RAW void NOC_CMD_BUF_WRITE_REG(uint32_t noc, uint32_t buf, uint32_t addr, uint32_t val);
CRADLE_RAW uint32_t NOC_CMD_BUF_READ_REG(uint32_t noc, uint32_t buf, uint32_t addr);
CRADLE_RAW uint32_t NOC_STATUS_READ_REG(uint32_t noc, uint32_t reg_id);
CRADLE_RAW uint32_t NOC_CFG_READ_REG(uint32_t noc, uint32_t reg_id);
CRADLE_RAW uint32_t NOC_STREAM_READ_REG(uint32_t stream_id, uint32_t reg_id);
CRADLE_RAW void NOC_STREAM_WRITE_REG(uint32_t stream_id, uint32_t reg_id, uint32_t val);
CRADLE_RAW uint32_t STREAM_REG_ADDR(uint32_t stream_id, uint32_t reg_id);
CRADLE_RAW uint32_t noc_available_transactions(uint32_t noc, uint32_t trid);
CRADLE_RAW volatile uint32_t *get_cb_tiles_received_ptr(int operand);
CRADLE_RAW volatile uint32_t *get_cb_tiles_acked_ptr(int operand);
CRADLE_RAW void wait_for_sync_register_value(uintptr_t addr, int32_t val);

#undef CRADLE_RAW

__attribute__((
    unavailable("Cradle does not model raw NOC registers"))) extern uint32_t noc_reads_num_issued[],
    noc_nonposted_writes_num_issued[], noc_nonposted_writes_acked[], noc_nonposted_atomics_acked[],
    noc_posted_writes_num_issued[];
