// Waits for requests on one NOC. Each covers only the kind that it names.
#pragma once

#include "cradle/requests.h"
#include "internal/dataflow/dataflow_api_common.h"

CRADLE_INLINE void noc_async_read_barrier(uint8_t noc = noc_index) {
    cradle::await(noc, CRADLE_AWAIT_READS);
}

// Non-posted writes have arrived.
CRADLE_INLINE void noc_async_write_barrier(uint8_t noc = noc_index) {
    cradle::await(noc, CRADLE_AWAIT_WRITES_ACKED);
}

// Non-posted writes have left, so their sources are free. They may not have arrived.
CRADLE_INLINE void noc_async_writes_flushed(uint8_t noc = noc_index) {
    cradle::await(noc, CRADLE_AWAIT_WRITES_SENT);
}

CRADLE_INLINE void noc_async_posted_writes_flushed(uint8_t noc = noc_index) {
    cradle::await(noc, CRADLE_AWAIT_POSTED_SENT);
}

CRADLE_INLINE void noc_async_atomic_barrier(uint8_t noc_idx = noc_index) {
    cradle::await(noc_idx, CRADLE_AWAIT_ATOMICS);
}

CRADLE_INLINE void noc_async_full_barrier(uint8_t noc_idx = noc_index) {
    cradle::await(noc_idx, cradle::AWAIT_RESPONSES | cradle::AWAIT_SOURCES);
}

CRADLE_INLINE void noc_async_read_barrier_with_trid(uint32_t trid, uint8_t noc = noc_index) {
    cradle::await(noc, cradle::AWAIT_RESPONSES, trid);
}

CRADLE_INLINE void noc_async_write_barrier_with_trid(uint32_t trid, uint8_t noc = noc_index) {
    cradle::await(noc, cradle::AWAIT_RESPONSES, trid);
}

CRADLE_INLINE void noc_async_write_flushed_with_trid(uint32_t trid, uint8_t noc = noc_index) {
    cradle::await(noc, cradle::AWAIT_SOURCES, trid);
}

// A response that is still on its way then wraps its id's counter, which spoils the next wait on
// it.
CRADLE_INLINE void reset_noc_trid_barrier_counter(uint32_t id_mask = NOC_CLEAR_OUTSTANDING_REQ_MASK,
                                                  uint32_t noc = noc_index) {
    cradle::require_noc();
    cradle::call<CRADLE_CALL_NOC_CLEAR_TRIDS>(noc, id_mask);
}
