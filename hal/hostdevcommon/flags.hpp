// A set of an enumeration's bits.
#pragma once

#include <type_traits>

template <typename E>
class Flags {
public:
    using Underlying = std::underlying_type_t<E>;

    constexpr Flags() = default;
    constexpr Flags(E flag) : bits_(static_cast<Underlying>(flag)) {}
    constexpr Flags(E first, E second) : Flags(Flags(first) | second) {}
    constexpr explicit Flags(Underlying bits) : bits_(bits) {}

    constexpr Underlying raw() const { return bits_; }
    constexpr Flags operator|(Flags other) const { return Flags(Underlying(bits_ | other.bits_)); }
    constexpr Flags operator&(Flags other) const { return Flags(Underlying(bits_ & other.bits_)); }
    constexpr bool test(Flags wanted) const { return (wanted.bits_ & ~bits_) == 0; }

    constexpr void set(Flags flags, bool value = true) {
        bits_ = value ? bits_ | flags.bits_ : bits_ & ~flags.bits_;
    }

private:
    Underlying bits_ = 0;
};
