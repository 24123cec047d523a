/*
 * What the host and the plugin agree on, for a QEMU that stays for one launch after another.
 *
 * The first launch begins as QEMU starts. When one is over, and QEMU has dropped all that it wrote
 * to the guest's RAM, the plugin sends a byte on the control socket. The host may then change that
 * RAM, but not code that has run. It begins the next launch with a byte that carries its dump file.
 */
#pragma once

#include <stdint.h>

#define RESIDENT_ARGUMENT "resident=on"

/* Their numbers in QEMU. */
enum { RESIDENT_DUMP_FILE = 5, RESIDENT_CONTROL_FILE = 6 };

#define QEMU_RAM_BYTES (UINT64_C(2) << 30)
