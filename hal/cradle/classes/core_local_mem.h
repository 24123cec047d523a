// CoreLocalMem: a typed address in this core's L1, which acts as a pointer and can be the local end
// of a transfer.
#pragma once

#include <compare>

#include "cradle/classes/lock.h"

#ifndef COMPILE_FOR_TRISC
#include "cradle/classes/traits.h"
#endif

namespace cradle::classes {

template <typename T, typename Address = uintptr_t>
class CoreLocalMem {
    static_assert(std::is_unsigned_v<Address> && sizeof(Address) >= sizeof(uintptr_t));

public:
    CRADLE_INLINE CoreLocalMem(Address start) : address(start) {}
    CRADLE_INLINE CoreLocalMem(T *start) : address(reinterpret_cast<uintptr_t>(start)) {}

    CRADLE_INLINE Address get_address() const { return address; }
    CRADLE_INLINE T *get_unsafe_ptr() const { return reinterpret_cast<T *>(uintptr_t(address)); }

    CRADLE_INLINE T &operator[](uint32_t index) const { return get_unsafe_ptr()[index]; }
    CRADLE_INLINE T &operator*() const { return *get_unsafe_ptr(); }
    CRADLE_INLINE T *operator->() const { return get_unsafe_ptr(); }
    CRADLE_INLINE explicit operator bool() const { return address != 0; }
    CRADLE_INLINE auto operator<=>(const CoreLocalMem &) const = default;

    CRADLE_INLINE CoreLocalMem operator+(ptrdiff_t n) const { return get_unsafe_ptr() + n; }
    CRADLE_INLINE CoreLocalMem operator-(ptrdiff_t n) const { return get_unsafe_ptr() - n; }
    CRADLE_INLINE ptrdiff_t operator-(const CoreLocalMem &other) const {
        return get_unsafe_ptr() - other.get_unsafe_ptr();
    }

    CRADLE_INLINE CoreLocalMem &operator+=(ptrdiff_t n) { return *this = *this + n; }
    CRADLE_INLINE CoreLocalMem &operator-=(ptrdiff_t n) { return *this = *this - n; }
    CRADLE_INLINE CoreLocalMem &operator++() { return *this += 1; }
    CRADLE_INLINE CoreLocalMem &operator--() { return *this -= 1; }
    CRADLE_INLINE CoreLocalMem operator++(int) { return ++*this - 1; }
    CRADLE_INLINE CoreLocalMem operator--(int) { return --*this + 1; }

    [[nodiscard]] CRADLE_INLINE auto scoped_lock(size_t /*num_elements*/) { return idle_lock(); }

private:
    Address address;
};

#ifndef COMPILE_FOR_TRISC
template <typename T, typename Address>
struct Traits<CoreLocalMem<T, Address>> : EitherEnd<Traits<CoreLocalMem<T, Address>>, Offset> {
    template <AddressType type>
    CRADLE_INLINE static uint32_t address(const auto &memory, const auto &, const Offset &args) {
        static_assert(type == AddressType::LOCAL_L1, "CoreLocalMem can only be the local end");
        return memory.get_address() + args.offset_bytes;
    }
};

// Of a type that gives its memory by local_mem().
struct LocalMemoryTraits : EitherEnd<LocalMemoryTraits, Offset> {
    template <AddressType type>
    CRADLE_INLINE static uint32_t address(const auto &owner, const auto &noc, const Offset &args) {
        const auto memory = owner.local_mem();
        return Traits<std::decay_t<decltype(memory)>>::template address<type>(memory, noc, args);
    }
};
#endif

} // namespace cradle::classes
