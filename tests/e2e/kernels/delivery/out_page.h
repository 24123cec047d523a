// For kernels whose only tensor is one page of output.
#pragma once

inline uint32_t *words(uint32_t address) {
    return reinterpret_cast<uint32_t *>(address);
}

inline uint64_t out_page() {
    return TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0)).get_noc_addr(0);
}
