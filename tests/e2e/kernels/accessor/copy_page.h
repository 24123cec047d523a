// Copies a tile of 32-bit words through CB 0.
#pragma once

inline void copy_page(uint64_t from, uint64_t to) {
    noc_async_read(from, get_write_ptr(0), 4096);
    noc_async_read_barrier();
    noc_async_write(get_write_ptr(0), to, 4096);
    noc_async_write_barrier();
}
