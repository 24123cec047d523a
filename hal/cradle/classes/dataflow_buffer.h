// DataflowBuffer. On Wormhole and Blackhole it is the circular buffer with the same number, whose
// pages it calls entries.
#pragma once

#include "api/kernel_thread_globals.h"
#include "cradle/classes/circular_buffer.h"
#include "cradle/classes/core_local_mem.h"

namespace cradle::classes {

// A buffer's number, as the header that Metal 2.0 generates for a kernel holds it.
struct DFBAccessor {
    uint16_t id;

    constexpr explicit DFBAccessor(uint16_t number) : id(number) {}
    constexpr operator uint32_t() const { return id; }
};

// What scoped_write_lock() and scoped_read_lock() return.
template <bool writable>
struct LockedEntries {
    uint32_t address;

    template <typename T = uint32_t>
    CRADLE_INLINE CoreLocalMem<std::conditional_t<writable, T, const T>> get_ptr() const {
        return uintptr_t{address};
    }
};

class DataflowBuffer : public Buffer {
public:
    CRADLE_INLINE constexpr DataflowBuffer(uint16_t id) : Buffer(id) {}
    CRADLE_INLINE constexpr DataflowBuffer(DFBAccessor accessor) : Buffer(accessor.id) {}

    CRADLE_INLINE constexpr uint16_t get_id() const { return index; }

    CRADLE_INLINE uint32_t get_entry_size() const { return view().fifo_page_size; }
    CRADLE_INLINE uint32_t get_stride_size() const { return get_entry_size(); }
    CRADLE_INLINE uint32_t get_total_num_entries() const { return view().fifo_num_pages; }
    CRADLE_INLINE uint32_t get_total_size_bytes() const { return view().fifo_size; }

    // These differ from the totals only on Quasar.
    CRADLE_INLINE uint32_t get_local_num_entries() const { return get_total_num_entries(); }
    CRADLE_INLINE uint32_t get_local_size_bytes() const { return get_total_size_bytes(); }
    CRADLE_INLINE uint32_t get_ring_span_num_entries() const { return get_total_num_entries(); }
    CRADLE_INLINE uint32_t get_ring_span_bytes() const { return get_total_size_bytes(); }

    CRADLE_INLINE constexpr uint32_t get_tile_r_dim() const { return unpack_tile_r_dim[index]; }
    CRADLE_INLINE constexpr uint32_t get_tile_c_dim() const { return unpack_tile_c_dim[index]; }
    CRADLE_INLINE constexpr uint32_t get_face_r_dim() const {
        return unpack_tile_face_r_dim[index];
    }
    CRADLE_INLINE constexpr uint32_t get_tile_num_faces() const {
        return ::get_tile_num_faces(index);
    }

    CRADLE_INLINE constexpr uint32_t get_partial_face() const {
        return get_tile_r_dim() < 2 * FACE_SIDE;
    }
    CRADLE_INLINE constexpr uint32_t get_narrow_tile() const {
        return get_tile_c_dim() < 2 * FACE_SIDE;
    }
    CRADLE_INLINE constexpr uint32_t get_num_faces_r_dim() const {
        return faces_along(get_tile_r_dim());
    }
    CRADLE_INLINE constexpr uint32_t get_num_faces_c_dim() const {
        return faces_along(get_tile_c_dim());
    }

#ifdef COMPILE_FOR_TRISC
    CRADLE_INLINE constexpr DataFormat get_unpack_dst_format() const {
        return static_cast<DataFormat>(unpack_dst_format[index]);
    }
    CRADLE_INLINE constexpr DataFormat get_pack_src_format() const {
        return static_cast<DataFormat>(pack_src_format[index]);
    }
    CRADLE_INLINE constexpr DataFormat get_pack_dst_format() const {
        return static_cast<DataFormat>(pack_dst_format[index]);
    }
#endif

    // Only on Quasar do several threads share an end.
    CRADLE_INLINE constexpr uint32_t get_producer_share() const {
        return 1;
    }
    CRADLE_INLINE constexpr uint32_t get_consumer_share() const {
        return 1;
    }
    CRADLE_INLINE constexpr uint32_t get_producer_stride_tiles() const {
        return 1;
    }
    CRADLE_INLINE constexpr uint32_t get_consumer_stride_tiles() const {
        return 1;
    }

    CRADLE_INLINE void evil_set_write_ptr(uint32_t addr) {
        view().fifo_wr_ptr = addr;
    }
    CRADLE_INLINE void evil_set_read_ptr(uint32_t addr) {
        view().fifo_rd_ptr = addr;
    }

    [[nodiscard]] CRADLE_INLINE LockedEntries<true> scoped_write_lock(uint16_t /*entries*/ = 1) {
        return {get_write_ptr() << cb_addr_shift};
    }
    [[nodiscard]] CRADLE_INLINE LockedEntries<false> scoped_read_lock(uint16_t /*entries*/ = 1) {
        return {get_read_ptr() << cb_addr_shift};
    }

#ifndef COMPILE_FOR_TRISC
    CRADLE_INLINE void write_barrier(const Noc &noc) const {
        noc.async_write_barrier();
    }
#endif

    // Only Quasar has credits to settle.
    CRADLE_INLINE void finish() {}

private:
    CRADLE_INLINE LocalCBInterface &view() const {
        return get_local_cb_interface(index);
    }
};

#ifndef COMPILE_FOR_TRISC
template <>
struct Traits<DataflowBuffer> : BufferTraits {};
#endif

} // namespace cradle::classes
