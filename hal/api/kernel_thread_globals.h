// The threads of a kernel. Only Quasar has more than one.
#pragma once

#include <cstdint>

inline uint32_t get_num_threads() {
    return 1;
}

inline uint32_t get_my_thread_id() {
    return 0;
}

#ifndef COMPILE_FOR_TRISC
inline void thread_sync_init() {}
inline void wait_threads(uint32_t /*participants*/) {}
inline void sync_threads() {}
#endif
