// Scratchpad: L1 that a Metal 2.0 kernel has to itself, as an array. It starts uninitialised.
#pragma once

#include "api/core_local_mem.h"
#include "api/debug/assert.h"
#include "api/scratchpad_binding_token.h"
#include "experimental/kernel_args.h"
#include "tensix_types.h"

template <typename T>
class Scratchpad {
public:
    using element_type = T;
    using value_type = std::remove_cv_t<T>;
    using size_type = uint32_t;
    using pointer = CoreLocalMem<T>;
    using const_pointer = CoreLocalMem<const T>;
    using reference = T &;
    using const_reference = const T &;
    using iterator = pointer;

    CRADLE_INLINE explicit Scratchpad(const ScratchpadBindingToken &token)
        : address(get_common_arg_val<uint32_t>(token.address_arg)), bytes(token.bytes),
          format(static_cast<DataFormat>(token.format)) {
        ASSERT(size_in_bytes() % sizeof(T) == 0);
    }

    CRADLE_INLINE T &operator[](uint32_t index) const {
        ASSERT(index < size());
        return local_mem()[index];
    }

    CRADLE_INLINE uint32_t size() const { return bytes / sizeof(T); }
    CRADLE_INLINE uint32_t size_in_bytes() const { return bytes; }
    CRADLE_INLINE constexpr DataFormat get_dataformat() const { return format; }

    CRADLE_INLINE uint32_t get_base_address() const { return address; }
    CRADLE_INLINE pointer local_mem() const { return uintptr_t{address}; }
    CRADLE_INLINE pointer begin() const { return local_mem(); }
    CRADLE_INLINE pointer end() const { return local_mem() + size(); }

    [[nodiscard]] CRADLE_INLINE auto scoped_lock(uint32_t offset, uint32_t count) const {
        ASSERT(offset <= size() && count <= size() - offset);
        return cradle::classes::idle_lock();
    }

private:
    uint32_t address;
    uint32_t bytes;
    DataFormat format;
};

#ifndef COMPILE_FOR_TRISC
template <typename T>
struct cradle::classes::Traits<Scratchpad<T>> : LocalMemoryTraits {};
#endif
