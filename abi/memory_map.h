/*
 * The address space of one Baby RISC-V. The host, the firmware, the HAL and the linker scripts all
 * include this file, so it holds nothing but plain numbers.
 *
 *   0x0000_0000  the core's L1, at the board's size; shared by the core's RISCs
 *   0x1000_0000  kernel code, one 4 MiB slot per image; a core maps only its own
 *   0x7F00_0000  QEMU's interrupt controllers, for the firmware
 *   0x8000_0000  the firmware, then the arena: the launch table, every L1, DRAM, host tensors
 *   0xFFB0_0000  local RAM, at the board's size: globals on top, the stack below them
 *   0xFFB1_0000  hardware registers; unmapped, so that the firmware sees each access
 *   0xFFBF_0000  the port, through which the HAL meets the engine (abi/port.h)
 *
 * L1, local RAM and the registers are where the hardware has them. The rest is Cradle's own.
 */
#pragma once

#define CRADLE_PAGE_BYTES 0x1000
#define CRADLE_MEGAPAGE_BYTES 0x400000

#define CRADLE_CODE_BASE 0x10000000
#define CRADLE_CODE_SLOT_BYTES CRADLE_MEGAPAGE_BYTES
#define CRADLE_CODE_SLOTS 432

#define CRADLE_DEVICE_BASE 0x7F000000

#define CRADLE_RAM_BASE 0x80000000
#define CRADLE_ENGINE_ENTRY 0x80001000 /* the first page boots, and stays unmapped */
#define CRADLE_ARENA_BASE 0x80100000   /* struct launch comes first */
#define CRADLE_NODES_BASE 0x88000000   /* every L1, then the tensors outside L1 */
#define CRADLE_ARENA_END 0xFE000000

/*
 * QEMU puts a device tree just under the end of RAM, or under 3 GiB if RAM goes further. The arena
 * steps over that gap: from CRADLE_GAP_BASE on, an address is CRADLE_GAP_BYTES below its frame.
 */
#define CRADLE_GAP_BASE 0xBF000000
#define CRADLE_GAP_BYTES 0x1000000

#define CRADLE_LOCAL_RAM_BASE 0xFFB00000
#define CRADLE_WALL_CLOCK_LOW 0xFFB121F0
#define CRADLE_WALL_CLOCK_HIGH 0xFFB121F8
#define CRADLE_NOC_REGISTERS_BASE 0xFFB20000 /* both NOCs, then the stream registers */
#define CRADLE_FABRIC_BASE                                                                         \
    0xFFB3E000 /* packet headers, in L1 on a card; here, a use is refused                          \
                */
#define CRADLE_FABRIC_BYTES CRADLE_PAGE_BYTES
#define CRADLE_NOC_REGISTERS_END 0xFFB80000
#define CRADLE_PORT_BASE 0xFFBF0000

/* What memory holds before anything writes it: a NaN in every float format, and no address. */
#define CRADLE_POISON 0xFFA5FFA5
