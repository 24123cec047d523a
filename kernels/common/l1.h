// This core's own L1.
#pragma once

#include <cstdint>

#include "api/dataflow/dataflow_api.h"

// Volatile, because the compiler does not know that the NOC and other cores share this memory.
template <typename T>
using L1Pointer = volatile tt_l1_ptr T *;

template <typename T>
FORCE_INLINE L1Pointer<T> l1_pointer(uint32_t address) {
    return reinterpret_cast<L1Pointer<T>>(address);
}

// Starts to zero a range; a read barrier completes it. The NOC copies the firmware's zeros far
// faster than the core could store them, but only to an aligned address.
FORCE_INLINE void async_zero(uint32_t address, uint32_t bytes) {
    const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE);
    const uint32_t end = address + bytes;
    for (; address % L1_ALIGNMENT != 0 && address < end; ++address)
        *l1_pointer<uint8_t>(address) = 0;
    for (; address + MEM_ZEROS_SIZE <= end; address += MEM_ZEROS_SIZE)
        noc_async_read_one_packet(zeros, address, MEM_ZEROS_SIZE);
    if (address < end)
        noc_async_read_one_packet(zeros, address, end - address);
}
