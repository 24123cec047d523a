// NCRISC pushes the four pages of CB 0 one by one, and BRISC pops them as a block. Neither touches
// them. BRISC waits for WAITED of them, and with SIGNALLED also for CB 1, which is pushed last.
// lint: -DWAITED=3 -DPOPPED=4 -DSIGNALLED=0 -DREFILLED=0
void kernel_main() {
#ifdef COMPILE_FOR_NCRISC
    for (uint32_t page = 0; page < 4; page++) {
        cb_reserve_back(0, 1);
        cb_push_back(0, 1);
    }
    cb_push_back(1, 1);
    if (REFILLED) {
        cb_wait_front(2, 1);
        cb_pop_front(2, 1);
        cb_reserve_back(0, REFILLED - 1);
        cb_push_back(0, 4); // <- PUSH
    }
#else
    cb_wait_front(0, WAITED); // <- WAIT
    if (SIGNALLED) {
        cb_wait_front(1, 1);
        cb_pop_front(1, 1);
    }
    cb_push_back(2, 1);
    cb_pop_front(0, POPPED); // <- POP
#endif
}
