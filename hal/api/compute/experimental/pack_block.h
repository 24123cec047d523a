// Packing several tiles of DST with one call, which only Blackhole has.
#pragma once

#include "api/compute/common_globals.h"

#ifdef ARCH_BLACKHOLE
namespace ckernel {

CRADLE_INLINE void pack_block_contiguous_init(uint32_t ocb) {
    PACK(llk_pack_init(ocb));
}

// The tiles follow each other with no gap, whatever the size of a page.
CRADLE_INLINE void pack_block_contiguous(uint32_t ifrom_dst, uint32_t ocb, uint32_t num_tiles) {
#ifdef TRISC_PACK
    auto &view = get_local_cb_interface(ocb);
    for (uint32_t i = 0; i < num_tiles; i++)
        cradle::command(CRADLE_COMMAND_PACK | cradle::operation(CRADLE_COPY), ocb, view.fifo_wr_ptr,
                        view.fifo_wr_tile_ptr + i * (pack_tile_size[ocb] >> cb_addr_shift),
                        ifrom_dst + i);
    view.fifo_wr_tile_ptr += num_tiles * view.fifo_page_size;
#endif
}

} // namespace ckernel
#endif
