// Circular buffers. The unpack thread is their consumer and the pack thread their producer, so each
// call holds up that thread alone.
#pragma once

#include "api/compute/common_globals.h"
#include "stream_io_map.h"

namespace ckernel {

CRADLE_INLINE void cb_wait_front(uint32_t cb, uint32_t tiles) {
    UNPACK(llk_wait_tiles(cb, tiles));
}

CRADLE_INLINE void cb_pop_front(uint32_t cb, uint32_t tiles) {
    UNPACK(llk_pop_tiles(cb, tiles));
}

CRADLE_INLINE void cb_reserve_back(uint32_t cb, uint32_t tiles) {
    PACK(llk_wait_for_free_tiles(cb, tiles));
}

CRADLE_INLINE void cb_push_back(uint32_t cb, uint32_t tiles) {
    PACK(llk_push_tiles(cb, tiles));
}

#ifdef TRISC_UNPACK
CRADLE_INLINE uint32_t get_tile_l1_byte_address(uint32_t cb, uint32_t tile) {
    const auto &view = get_local_cb_interface(cb);
    return (view.fifo_rd_ptr + tile * view.fifo_page_size) << CRADLE_TRISC_CB_SHIFT;
}

CRADLE_INLINE uint32_t mail_to_other_threads(uint32_t word) {
    mailbox_write(MathThreadId, word);
    mailbox_write(PackThreadId, word);
    return word;
}

CRADLE_INLINE uint32_t get_tile_address(uint32_t cb, uint32_t tile) {
    cradle::command(CRADLE_COMMAND_SHARE);
    return mail_to_other_threads(get_tile_l1_byte_address(cb, tile));
}

CRADLE_INLINE uint32_t read_tile_value(uint32_t cb, uint32_t tile, uint32_t word) {
    return mail_to_other_threads(
        reinterpret_cast<volatile uint32_t *>(get_tile_l1_byte_address(cb, tile))[word]);
}
#else
// Only the unpack thread knows where the front of a buffer is.
CRADLE_INLINE uint32_t get_tile_address(uint32_t, uint32_t) {
    return mailbox_read(UnpackThreadId);
}

CRADLE_INLINE uint32_t read_tile_value(uint32_t, uint32_t, uint32_t) {
    return mailbox_read(UnpackThreadId);
}
#endif

} // namespace ckernel
