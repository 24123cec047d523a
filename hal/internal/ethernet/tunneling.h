// What fabric's headers need of the Ethernet link's own calls.
#pragma once

#include "cradle/refusal.h"

namespace internal_ {

CRADLE_INLINE void eth_write_remote_reg_no_txq_check(uint32_t, uint32_t, uint32_t) {
    cradle::refuse<"Ethernet">();
}

} // namespace internal_
