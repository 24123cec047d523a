// Waits in the way that its first argument picks. Each way has one marked line, where it hangs.
enum { NOTHING, PUSH, POP, WAIT_THEN_PUSH, WAIT_FOR_FLAG, SPIN, COUNT };

void kernel_main() {
    const uint32_t index = get_arg_val<uint32_t>(1), count = get_arg_val<uint32_t>(2);
    auto *flag = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    switch (get_arg_val<uint32_t>(0)) {
    case PUSH:
        for (uint32_t i = 0; i < count; ++i) {
            cb_reserve_back(index, 1); // <-
            cb_push_back(index, 1);
        }
        break;
    case POP:
        for (uint32_t i = 0; i < count; ++i) {
            cb_wait_front(index, 1); // <-
            cb_pop_front(index, 1);
        }
        break;
    case WAIT_THEN_PUSH:
        cb_reserve_back(count, 1);
        cb_wait_front(index, 1); // <-
        break;
    case WAIT_FOR_FLAG:
        WAYPOINT("FLAG");
        cb_reserve_back(index, 1);
        noc_semaphore_wait(flag, count); // <-
        break;
    case SPIN:
        while (*flag != count) { // <-
        }
        break;
    case COUNT:
        // On one line, since the limit may stop it anywhere.
        // clang-format off
        for (;;) *flag = *flag + 1; // <-
        // clang-format on
    }
}
