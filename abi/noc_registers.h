/*
 * The NOC's registers, under upstream's names, and the counters that a kernel may keep by hand.
 *
 * None is mapped, so the firmware carries out each load and store (firmware/registers.c). Every
 * board has Blackhole's layout here.
 */
#pragma once

#include "abi/memory_map.h"
#include "abi/port.h"

#define NOC_REGS_START_ADDR CRADLE_NOC_REGISTERS_BASE
#define NOC_CMD_BUF_OFFSET_BIT 11
#define NOC_INSTANCE_OFFSET_BIT 16

/* Of each command buffer. A write goes from TARG to RET; all else is aimed at TARG. */
#define NOC_TARG_ADDR_LO (NOC_REGS_START_ADDR + 0x00)
#define NOC_TARG_ADDR_MID (NOC_REGS_START_ADDR + 0x04)
#define NOC_TARG_ADDR_HI (NOC_REGS_START_ADDR + 0x08)
#define NOC_RET_ADDR_LO (NOC_REGS_START_ADDR + 0x0C)
#define NOC_RET_ADDR_MID (NOC_REGS_START_ADDR + 0x10)
#define NOC_RET_ADDR_HI (NOC_REGS_START_ADDR + 0x14)
#define NOC_PACKET_TAG (NOC_REGS_START_ADDR + 0x18)
#define NOC_CTRL (NOC_REGS_START_ADDR + 0x1C)
#define NOC_AT_LEN_BE (NOC_REGS_START_ADDR + 0x20) /* a length, byte enables, or an atomic */
#define NOC_AT_LEN_BE_1 (NOC_REGS_START_ADDR + 0x24)
#define NOC_AT_DATA (NOC_REGS_START_ADDR + 0x28)
#define NOC_BRCST_EXCLUDE (NOC_REGS_START_ADDR + 0x2C)
#define NOC_CMD_CTRL (NOC_REGS_START_ADDR + 0x40)
#define NOC_NODE_ID (NOC_REGS_START_ADDR + 0x44)

#define NOC_CFG(number) (NOC_REGS_START_ADDR + 0x100 + 4 * (number))
#define NOC_STATUS(number) (NOC_REGS_START_ADDR + 0x200 + 4 * (number))
#define NOC_ID_LOGICAL 0x12

/* NOC_CTRL */
#define NOC_CMD_CPY 0
#define NOC_CMD_RD 0
#define NOC_CMD_AT 0x001
#define NOC_CMD_WR 0x002
#define NOC_CMD_WR_BE 0x004
#define NOC_CMD_WR_INLINE 0x008
#define NOC_CMD_RESP_MARKED 0x010
#define NOC_CMD_BRCST_PACKET 0x020
#define NOC_CMD_VC_LINKED 0x040
#define NOC_CMD_VC_STATIC 0x080
#define NOC_CMD_PATH_RESERVE 0x100
#define NOC_CMD_STATIC_VC(vc) ((uint32_t)(vc) << 13)
#define NOC_CMD_BRCST_XY(by_columns) ((uint32_t)(by_columns) << 16)
#define NOC_CMD_BRCST_SRC_INCLUDE 0x20000
#define NOC_CMD_ARB_PRIORITY(priority) ((uint32_t)(priority) << 27)

/* NOC_CMD_CTRL */
#define NOC_CTRL_STATUS_READY 0
#define NOC_CTRL_SEND_REQ 1

/* NOC_AT_LEN_BE, of an atomic */
#define NOC_AT_IND_32(word) (word)
#define NOC_AT_WRAP(top_bit) ((top_bit) << 2)
#define NOC_AT_IND_32_SRC(word) ((word) << 10)
#define NOC_AT_INS(instruction) ((instruction) << 12)
#define NOC_AT_INS_INCR_GET 1

/* The word of L1 that takes an atomic's old value, when nobody wants it. */
#define MEM_NOC_ATOMIC_RET_VAL_ADDR 4

#define NOC_PACKET_TAG_TRANSACTION_ID(id) ((id) << 10)

/* A stream's registers. Two of stream N count the pages of circular buffer N. */
#define NOC_OVERLAY_START_ADDR 0xFFB40000
#define NOC_STREAM_REG_SPACE_SIZE 0x1000
#define STREAM_REG_ADDR(stream, number)                                                            \
    (NOC_OVERLAY_START_ADDR + NOC_STREAM_REG_SPACE_SIZE * (uint32_t)(stream) +                     \
     4 * (uint32_t)(number))
#define STREAM_REMOTE_DEST_BUF_START_REG_INDEX 8 /* pages popped */
#define STREAM_REMOTE_DEST_BUF_SIZE_REG_INDEX 10 /* pages pushed */

/*
 * Where a RISC finds an enum cradle_noc_counter. A card has one set in local RAM for dedicated
 * mode, and one in L1 for dynamic mode. These addresses are Cradle's own.
 */
#define CRADLE_NOC_COUNTER(dynamic, counter, noc)                                                  \
    (0xFFB3F000 + 4 * (((dynamic)*CRADLE_NOC_COUNTERS + (counter)) * CRADLE_NOCS + (noc)))
