// What lets an object be one end of a transfer. Its traits name the arguments that pick a place in
// it, and turn them into an address: in this core's L1 or on the NOC, as the transfer needs.
#pragma once

#include "cradle/classes/options.h"

namespace cradle::classes {

// Specialised for each of the HAL's own types.
template <typename T>
struct Traits {
    static constexpr bool foreign = true;
};

using AddressType = NocModes::AddressType;

struct Offset {
    uint32_t offset_bytes = 0;
};

// The traits of a type that takes the same arguments at either end. `Self` supplies address().
template <typename Self, typename Arguments>
struct EitherEnd {
    using src_args_type = Arguments;
    using dst_args_type = Arguments;

    template <AddressType type>
    CRADLE_INLINE static auto src_addr(const auto &src, const auto &noc, const Arguments &args) {
        return Self::template address<type>(src, noc, args);
    }

    template <AddressType type>
    CRADLE_INLINE static auto dst_addr(const auto &dst, const auto &noc, const Arguments &args) {
        return Self::template address<type>(dst, noc, args);
    }
};

} // namespace cradle::classes

// Noc looks here, so that kernels can specialise it for their own types.
namespace experimental {
template <typename T>
struct noc_traits_t : cradle::classes::Traits<T> {};
} // namespace experimental
