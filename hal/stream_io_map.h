// The registers that count a circular buffer's pages, which every RISC can name. They are refused.
#pragma once

#include <cstdint>

#include "cradle/refusal.h"

CRADLE_REFUSED("raw NOC registers") volatile uint32_t *get_cb_tiles_received_ptr(int operand);
CRADLE_REFUSED("raw NOC registers") volatile uint32_t *get_cb_tiles_acked_ptr(int operand);
