// CircularBuffer: a buffer's index, with the buffer calls as methods. As the source of a transfer
// it means its read pointer, and as the destination its write pointer; use<>() picks one for both.
#pragma once

#include <climits>

#include "cradle/classes/lock.h"
#include "cradle/dataflow/circular_buffers.h"

#ifndef COMPILE_FOR_TRISC
#include "cradle/classes/noc.h"
#endif

namespace cradle::classes {

// What CircularBuffer and DataflowBuffer have in common.
class Buffer {
public:
    CRADLE_INLINE void reserve_back(int32_t pages) const { cb_reserve_back(index, pages); }
    CRADLE_INLINE void push_back(int32_t pages) const { cb_push_back(index, pages); }
    CRADLE_INLINE void wait_front(int32_t pages) const { cb_wait_front(index, pages); }
    CRADLE_INLINE void pop_front(int32_t pages) const { cb_pop_front(index, pages); }

#ifdef COMPILE_FOR_TRISC
    CRADLE_INLINE uint32_t get_tile_address(uint32_t tile) const {
        return ckernel::get_tile_address(index, tile);
    }

    // `element` counts in T. The threads pass the word that holds it.
    template <typename T = uint32_t>
    CRADLE_INLINE T read_tile_value(uint32_t tile, uint32_t element) const {
        static_assert(std::is_integral_v<T> && sizeof(T) <= sizeof(uint32_t));
        const uint32_t byte = element * sizeof(T);
        const uint32_t word = ckernel::read_tile_value(index, tile, byte / sizeof(uint32_t));
        return static_cast<T>(word >> byte % sizeof(uint32_t) * CHAR_BIT);
    }
#else
    CRADLE_INLINE bool pages_reservable_at_back(int32_t pages) const {
        return cb_pages_reservable_at_back(index, pages);
    }

    CRADLE_INLINE bool pages_available_at_front(int32_t pages) const {
        return cb_pages_available_at_front(index, pages);
    }
#endif

    CRADLE_INLINE uint32_t get_write_ptr() const {
        return ::get_write_ptr(index);
    }
    CRADLE_INLINE uint32_t get_read_ptr() const {
        return ::get_read_ptr(index);
    }

    CRADLE_INLINE constexpr uint32_t get_tile_size() const {
        return ::get_tile_size(index);
    }
    CRADLE_INLINE constexpr uint32_t get_tile_hw() const {
        return ::get_tile_hw(index);
    }
    CRADLE_INLINE constexpr DataFormat get_dataformat() const {
        return ::get_dataformat(index);
    }

    [[nodiscard]] CRADLE_INLINE auto scoped_lock() const {
        return idle_lock();
    }

protected:
    CRADLE_INLINE constexpr explicit Buffer(uint32_t buffer_index) : index(buffer_index) {}

    uint32_t index;
};

class CircularBuffer : public Buffer {
public:
    enum class AddrSelector { WRITE_PTR, READ_PTR };

    CRADLE_INLINE constexpr explicit CircularBuffer(uint32_t cb_id) : Buffer(cb_id) {}

    CRADLE_INLINE constexpr uint32_t get_cb_id() const { return index; }
};

template <CircularBuffer::AddrSelector selector>
struct CircularBufferView {
    const CircularBuffer &cb;

    CRADLE_INLINE constexpr explicit CircularBufferView(const CircularBuffer &viewed)
        : cb(viewed) {}

    CRADLE_INLINE uint32_t get_write_ptr() const { return get_read_ptr(); }
    CRADLE_INLINE uint32_t get_read_ptr() const {
        return selector == CircularBuffer::AddrSelector::READ_PTR ? cb.get_read_ptr()
                                                                  : cb.get_write_ptr();
    }
};

template <CircularBuffer::AddrSelector selector>
CRADLE_INLINE constexpr auto use(const CircularBuffer &cb) {
    return CircularBufferView<selector>(cb);
}

#ifndef COMPILE_FOR_TRISC
struct BufferTraits {
    using src_args_type = Offset;
    using dst_args_type = Offset;

    struct dst_args_mcast_type {
        uint32_t noc_x_start = 0;
        uint32_t noc_y_start = 0;
        uint32_t noc_x_end = 0;
        uint32_t noc_y_end = 0;
        uint32_t offset_bytes = 0;
    };

    template <AddressType type>
    CRADLE_INLINE static uint32_t src_addr(const auto &src, const Noc &, const Offset &args) {
        static_assert(type == AddressType::LOCAL_L1, "a buffer can only be the local source");
        return src.get_read_ptr() + args.offset_bytes;
    }

    template <AddressType type>
    CRADLE_INLINE static uint32_t dst_addr(const auto &dst, const Noc &, const Offset &args) {
        static_assert(type == AddressType::LOCAL_L1, "only a multicast reaches a remote buffer");
        return dst.get_write_ptr() + args.offset_bytes;
    }

    // The receivers' buffer is taken to be where this core's is.
    template <AddressType type>
    CRADLE_INLINE static uint64_t dst_addr_mcast(const auto &dst, const Noc &noc,
                                                 const dst_args_mcast_type &args) {
        return get_noc_multicast_addr(args.noc_x_start, args.noc_y_start, args.noc_x_end,
                                      args.noc_y_end, dst.get_write_ptr() + args.offset_bytes,
                                      noc.get_noc_id());
    }
};

template <>
struct Traits<CircularBuffer> : BufferTraits {};
template <CircularBuffer::AddrSelector selector>
struct Traits<CircularBufferView<selector>> : BufferTraits {};
#endif

} // namespace cradle::classes
