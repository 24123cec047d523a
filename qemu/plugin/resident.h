/*
 * What the host and the plugin agree on, for a QEMU that stays for one launch after another.
 *
 * QEMU starts up to the guest's first instruction, so the host can fill the RAM meanwhile. The host
 * begins each launch with a byte on the control socket, which carries its dump file. The plugin
 * answers with a byte at once, and with another when the launch is over and QEMU has dropped all
 * that it wrote to the RAM. The host may then change that RAM, but not code that has run.
 */
#pragma once

#include <stdint.h>

#define RESIDENT_ARGUMENT "resident=on"

/* Numbers in QEMU's process. One that is debugged has gdb's stub on the socket instead. */
#define QEMU_DUMP_FILE 5
#define QEMU_SOCKET_FILE 6

#define QEMU_RAM_BYTES (UINT64_C(2) << 30)
