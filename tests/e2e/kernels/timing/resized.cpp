// Both RISCs cut CB 0's two pages into eight. The reader pushes 12, and the writer is slow.
constexpr uint32_t PAGES = 8;

static void spend(uint32_t cycles) {
    asm volatile("1: addi %0, %0, -2\n bgtz %0, 1b" : "+r"(cycles));
}

void kernel_main() {
    LocalCBInterface &buffer = get_local_cb_interface(0);
    buffer.fifo_page_size /= 4;
    buffer.fifo_num_pages = PAGES;
    const uint32_t delay = get_arg_val<uint32_t>(0);
    for (uint32_t page = 0; page < PAGES + 4; ++page) {
        spend(delay);
        delay ? cb_wait_front(0, 1) : cb_reserve_back(0, 1);
        delay ? cb_pop_front(0, 1) : cb_push_back(0, 1);
    }
}
