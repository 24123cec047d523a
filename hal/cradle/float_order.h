// Ordering floats by their bits, since the cores have no floating-point unit.
#pragma once

namespace cradle {

// A key that sorts as the sign and magnitude in `bits` do, with -0 just below +0.
template <typename Bits>
constexpr Bits float_order(Bits bits, Bits sign_mask) {
    return bits & sign_mask ? ~bits : bits | sign_mask;
}

} // namespace cradle
