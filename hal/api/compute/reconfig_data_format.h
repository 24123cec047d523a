// Changing the formats that the unpacker and the packer are set to. A form that names the old
// buffer too does nothing if the two agree, whatever is really set.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

template <bool to_from_int8 = false, bool with_shape = false>
CRADLE_INLINE void reconfig_data_format_srca(uint32_t cb) {
    UNPACK(llk_unpack_reconfig_data_format_srca<DST_ACCUM_MODE, with_shape, to_from_int8>(cb));
}

template <bool to_from_int8 = false, bool with_shape = false>
CRADLE_INLINE void reconfig_data_format_srca(uint32_t old_cb, uint32_t cb) {
    UNPACK(
        llk_unpack_reconfig_data_format_srca<DST_ACCUM_MODE, with_shape, to_from_int8>(old_cb, cb));
}

template <bool to_from_int8 = false, bool with_shape = false>
CRADLE_INLINE void reconfig_data_format_srcb(uint32_t cb) {
    UNPACK(llk_unpack_reconfig_data_format_srcb<DST_ACCUM_MODE, with_shape, to_from_int8>(cb));
}

template <bool to_from_int8 = false, bool with_shape = false>
CRADLE_INLINE void reconfig_data_format_srcb(uint32_t old_cb, uint32_t cb) {
    UNPACK(
        llk_unpack_reconfig_data_format_srcb<DST_ACCUM_MODE, with_shape, to_from_int8>(old_cb, cb));
}

template <bool to_from_int8 = false, bool with_shape = false>
CRADLE_INLINE void reconfig_data_format(uint32_t cb_a, uint32_t cb_b) {
    UNPACK(llk_unpack_reconfig_data_format<DST_ACCUM_MODE, with_shape, to_from_int8>(cb_a, cb_b));
}

template <bool to_from_int8 = false, bool with_shape = false>
CRADLE_INLINE void reconfig_data_format(uint32_t old_a, uint32_t cb_a, uint32_t old_b,
                                        uint32_t cb_b) {
    UNPACK(llk_unpack_reconfig_data_format<DST_ACCUM_MODE, with_shape, to_from_int8>(old_a, cb_a,
                                                                                     old_b, cb_b));
}

template <bool with_shape = false>
CRADLE_INLINE void pack_reconfig_data_format(uint32_t cb) {
    PACK(llk_pack_reconfig_data_format(cb));
    if constexpr (with_shape) {
        PACK(llk_pack_init(cb));
    }
}

template <bool with_shape = false>
CRADLE_INLINE void pack_reconfig_data_format(uint32_t old_cb, uint32_t cb) {
    PACK(llk_pack_reconfig_data_format(old_cb, cb));
    if constexpr (with_shape) {
        PACK(llk_pack_init(cb));
    }
}

} // namespace ckernel
