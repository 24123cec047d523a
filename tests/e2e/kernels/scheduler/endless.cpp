// Loops that never end. Each is on one line, since it may be stopped anywhere.
#define half(n) reinterpret_cast<volatile uint16_t *>(get_semaphore(0))[n]
#define byte(n) reinterpret_cast<volatile int8_t *>(get_semaphore(0))[n]
void kernel_main() {
    auto *word = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE);
    // clang-format off
    switch (get_common_arg_val<uint32_t>(0)) {
    case 0: while (*word == 0) {} break;  // <-
    case 1: while (*word == 0) { invalidate_l1_cache(); } break;  // <-
    case 2: while (!cb_pages_available_at_front(0, 1)) {} break;  // <-
    case 3: for (;;) { *word = *word + 1; }  // <-
    case 4: for (;;) { noc_async_read(zeros, get_write_ptr(0), 32); }  // <-
    case 5: for (;;) { cb_reserve_back(0, 1); cb_push_back(0, 1); cb_pop_front(0, 1); }  // <-
    case 6: while ((*word >> 3 & 5) + half(1) * 3 < 7 || byte(2) < -1) {} break;  // <-
    }
    // clang-format on
}

#undef half
#undef byte
