// The NOC's limits, and the layout of its addresses:
//
//   bits 0-35 offset | 36-41 x | 42-47 y | for a multicast, 48-53 and 54-59 the start corner
#pragma once

#include <stdint.h>

#include "abi/noc_registers.h"
#include "cradle/refusal.h"

#define NUM_NOCS CRADLE_NOCS
#define NOC_MAX_BURST_SIZE CRADLE_PACKET_BYTES
#define NOC_MAX_BURST_WORDS 256
#define NOC_WORD_BYTES (NOC_MAX_BURST_SIZE / NOC_MAX_BURST_WORDS)
#define NOC_MAX_TRANSACTION_ID (CRADLE_TRANSACTION_IDS - 1)
#define NOC_MAX_TRANSACTION_ID_COUNT 255
#define NOC_REG_SPACE_START_ADDR 0xFF000000

#define NOC_UNICAST_WRITE_VC 1
#define NOC_MULTICAST_WRITE_VC 4
#define NOC_DISPATCH_MULTICAST_WRITE_VC 5

#define COORDINATE_VIRTUALIZATION_ENABLED 1
#define VIRTUAL_TENSIX_START_X CRADLE_FIRST_TILE_X
#define VIRTUAL_TENSIX_START_Y CRADLE_FIRST_TILE_Y

#define NOC_L1_READ_ALIGNMENT_BYTES CRADLE_L1_ALIGNMENT
#define NOC_L1_WRITE_ALIGNMENT_BYTES CRADLE_L1_ALIGNMENT
#define NOC_DRAM_READ_ALIGNMENT_BYTES CRADLE_DRAM_ALIGNMENT
#define NOC_DRAM_WRITE_ALIGNMENT_BYTES CRADLE_L1_ALIGNMENT
#define NOC_PCIE_READ_ALIGNMENT_BYTES CRADLE_DRAM_ALIGNMENT
#define NOC_PCIE_WRITE_ALIGNMENT_BYTES CRADLE_L1_ALIGNMENT
#define L1_ALIGNMENT (static_cast<uint32_t>(CRADLE_L1_ALIGNMENT))
#define DRAM_ALIGNMENT (static_cast<uint32_t>(CRADLE_DRAM_ALIGNMENT))
#define PCIE_ALIGNMENT DRAM_ALIGNMENT

#define NOC_ADDR_LOCAL_BITS (32 + CRADLE_TILE_SHIFT)
#define NOC_ADDR_NODE_ID_BITS CRADLE_COORDINATE_BITS
#define NOC_NODE_ID_MASK ((uint64_t{1} << NOC_ADDR_NODE_ID_BITS) - 1)
#define NOC_LOCAL_ADDR_MASK ((uint64_t{1} << NOC_ADDR_LOCAL_BITS) - 1)

#define NOC_XY_ENCODING(x, y) ((uint32_t)(y) << NOC_ADDR_NODE_ID_BITS | (uint32_t)(x))
#define NOC_MULTICAST_ENCODING(x_start, y_start, x_end, y_end)                                     \
    (NOC_XY_ENCODING(x_start, y_start) << 2 * NOC_ADDR_NODE_ID_BITS | NOC_XY_ENCODING(x_end, y_end))
#define NOC_XY_COORD(x, y) NOC_XY_ENCODING(x, y)
#define NOC_XY_ADDR(x, y, addr)                                                                    \
    ((uint64_t)NOC_XY_ENCODING(x, y) << NOC_ADDR_LOCAL_BITS | (uint64_t)(addr))
#define NOC_MULTICAST_ADDR(x_start, y_start, x_end, y_end, addr)                                   \
    ((uint64_t)NOC_MULTICAST_ENCODING(x_start, y_start, x_end, y_end) << NOC_ADDR_LOCAL_BITS |     \
     (uint64_t)(addr))

#define CRADLE_COORDINATE(addr, n)                                                                 \
    ((addr) >> (NOC_ADDR_LOCAL_BITS + (n)*NOC_ADDR_NODE_ID_BITS) & NOC_NODE_ID_MASK)
#define NOC_LOCAL_ADDR_OFFSET(addr) ((addr)&NOC_LOCAL_ADDR_MASK)
#define NOC_LOCAL_ADDR(addr) NOC_LOCAL_ADDR_OFFSET(addr)
#define NOC_UNICAST_ADDR_X(addr) CRADLE_COORDINATE(addr, 0)
#define NOC_UNICAST_ADDR_Y(addr) CRADLE_COORDINATE(addr, 1)
#define NOC_MCAST_ADDR_END_X(addr) CRADLE_COORDINATE(addr, 0)
#define NOC_MCAST_ADDR_END_Y(addr) CRADLE_COORDINATE(addr, 1)
#define NOC_MCAST_ADDR_START_X(addr) CRADLE_COORDINATE(addr, 2)
#define NOC_MCAST_ADDR_START_Y(addr) CRADLE_COORDINATE(addr, 3)

#define NOC_COORD_REG_OFFSET 0
#define NOC_CMD_BUF_OFFSET (1 << NOC_CMD_BUF_OFFSET_BIT)
#define NOC_INSTANCE_OFFSET (1 << NOC_INSTANCE_OFFSET_BIT)
#define NOC_CMD_BUF_INSTANCE_OFFSET(noc, buffer)                                                   \
    (NOC_INSTANCE_OFFSET * (noc) + NOC_CMD_BUF_OFFSET * (buffer))

// The numbers of NOC_STATUS(), for this tile's own requests.
// clang-format off
enum : uint32_t {
    NIU_MST_ATOMIC_RESP_RECEIVED, NIU_MST_WR_ACK_RECEIVED, NIU_MST_RD_RESP_RECEIVED,
    NIU_MST_RD_DATA_WORD_RECEIVED, NIU_MST_CMD_ACCEPTED, NIU_MST_RD_REQ_SENT,
    NIU_MST_NONPOSTED_ATOMIC_SENT, NIU_MST_POSTED_ATOMIC_SENT, NIU_MST_NONPOSTED_WR_DATA_WORD_SENT,
    NIU_MST_POSTED_WR_DATA_WORD_SENT, NIU_MST_NONPOSTED_WR_REQ_SENT, NIU_MST_POSTED_WR_REQ_SENT,
    NIU_MST_NONPOSTED_WR_REQ_STARTED, NIU_MST_POSTED_WR_REQ_STARTED, NIU_MST_RD_REQ_STARTED,
    NIU_MST_NONPOSTED_ATOMIC_STARTED,
};
// clang-format on
#define NIU_MST_REQS_OUTSTANDING_ID(id) (0x10 + (id))
#define NIU_MST_WRITE_REQS_OUTGOING_ID(id) (0x20 + (id))

CRADLE_INLINE uint64_t NOC_XY_PCIE_ENCODING(uint32_t /*x*/, uint32_t /*y*/) {
    cradle::refuse<"PCIe">();
}
