// The two RISCs of a core wake each other with plain stores.
void kernel_main() {
    auto *ping = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    auto *pong = reinterpret_cast<volatile uint32_t *>(get_semaphore(1));
    for (uint32_t round = 1; round <= 200; ++round) {
#ifdef COMPILE_FOR_BRISC
        noc_semaphore_wait(ping, round);
        *pong = round;
#else
        *ping = round;
        while (*pong != round) {
        }
#endif
    }
}
