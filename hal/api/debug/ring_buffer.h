// What a kernel pushes into the watcher's ring buffer is printed instead.
#pragma once

#include "api/debug/device_print.h"

#define WATCHER_RING_BUFFER_PUSH(value) DEVICE_PRINT("ring buffer: {:#010x}\n", uint32_t(value))
