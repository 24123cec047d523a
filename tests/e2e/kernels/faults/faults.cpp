// Commits the fault that its first common argument picks. Each case has its name in test_faults.py,
// and one marked line.
constexpr auto SRC = TensorAccessorArgs<0>();

[[gnu::noinline]] uint32_t recurse(uint32_t n) {
    volatile uint32_t a[4] = {n};
    return n ? recurse(n - 1) + a[0] : 0;
}

// NOLINTNEXTLINE(readability-function-size): a table
void kernel_main() {
    if (get_absolute_logical_x() || get_absolute_logical_y())
        return;
    const auto src = TensorAccessor(SRC, get_common_arg_val<uint32_t>(1));
    const uint32_t l1 = get_write_ptr(0), flag = get_semaphore(0), x = my_x[0], y = my_y[0];
    const uint64_t page = src.get_noc_addr(0), peer = get_noc_addr(x + 1, y, l1);
    const uint64_t square = get_noc_multicast_addr(x, y, x + 1, y + 1, l1);
    const uint32_t zero = get_arg_val<uint32_t>(0);
    uint32_t variable[4];
    switch (get_common_arg_val<uint32_t>(0)) {
    case 0:                                     // no such NOC
        noc_async_read(page, l1, 64, zero + 2); // <-
        break;
    case 1:                                          // no such transaction id
        noc_async_read_barrier_with_trid(zero + 16); // <-
        break;
    case 2:                                                // no such tile
        noc_async_write(l1, get_noc_addr(40, 41, l1), 64); // <-
        break;
    case 3:                             // read from a rectangle
        noc_async_read(square, l1, 64); // <-
        break;
    case 4:                                                        // past L1
        noc_async_write(l1, get_noc_addr(x + 1, y, 0x17fff0), 64); // <-
        break;
    case 5:                                            // local RAM
        noc_async_read(page, (uintptr_t)variable, 16); // <-
        break;
    case 6:                                                     // firmware's L1
        noc_async_write(l1, get_noc_addr(x + 1, y, 0x100), 64); // <-
        break;
    case 7:                         // increment of DRAM
        noc_semaphore_inc(page, 1); // <-
        break;
    case 8:                                      // misaligned read
        noc_async_read(page + 32, l1 + 256, 32); // <-
        break;
    case 9:                                           // misaligned increment
        noc_semaphore_inc(get_noc_addr(flag + 2), 1); // <-
        break;
    case 10:                            // empty
        noc_async_read(page, l1, zero); // <-
        break;
    case 11:                                         // long packet
        noc_async_write_one_packet(l1, peer, 16400); // <-
        break;
    case 12:                                                // state not set
        noc_async_read_one_packet_with_state(l1, l1 + 256); // <-
        break;
    case 13: // state replaced
        noc_async_read_one_packet_set_state(peer, 32);
        noc_async_read(page, l1, 64);
        noc_async_read_one_packet_with_state(l1, l1 + 256); // <-
        break;
    case 14:                                          // multicast count
        noc_async_write_multicast(l1, square, 64, 4); // <-
        break;
    case 15: // multicast to nobody
        noc_async_write_multicast(l1, get_noc_multicast_addr(x, y, x, y, l1), 64, 0); // <-
        break;
    case 16: // multicast corners
        noc_async_write_multicast(l1, get_noc_multicast_addr(x + 1, y + 1, x, y, l1), 64, 3); // <-
        break;
    case 17: // multicast past the program
        noc_async_write_multicast(l1, get_noc_multicast_addr(x, y, x + 2, y, l1), 64, 2); // <-
        break;
    case 18: // tagged multicast
        noc_async_write_set_trid(3);
        noc_async_write_multicast(l1, square, 64, 3); // <-
        break;
    case 19: // broken chain
        noc_async_write_multicast(l1, square, 64, 3, true);
        noc_async_write(l1, peer, 64); // <-
        break;
    case 20:                                                // open chain
        noc_async_write_multicast(l1, square, 64, 3, true); // <-
        noc_async_write_barrier();
        break;
    case 21:                                           // page past tensor
        noc_async_read(src.get_noc_addr(11), l1, 256); // <-
        break;
    case 22:                                 // leaves tensor
        noc_async_read(page + 128, l1, 256); // <-
        break;
    case 23:                                 // leaves buffer
        noc_async_read(page, l1 + 896, 256); // <-
        break;
    case 24:                                 // starts past buffer
        noc_async_read(page, l1 + 1024, 64); // <-
        break;
    case 25: // open reads
        noc_async_read(page, l1, 64);
        noc_async_read(page, l1 + 64, 64); // <-
        break;
    case 26:                                    // argument
        variable[0] = get_arg_val<uint32_t>(5); // <-
        break;
    case 27:                                           // common argument
        variable[0] = get_common_arg_val<uint32_t>(2); // <-
        break;
    case 28:                            // semaphore
        variable[0] = get_semaphore(3); // <-
        break;
    case 29:                   // undeclared buffer
        cb_reserve_back(9, 1); // <-
        break;
    case 30:                           // undeclared pointer
        variable[0] = get_read_ptr(8); // <-
        break;
    case 31:                 // buffer too small
        cb_wait_front(0, 5); // <-
        break;
    case 32: // straddle
        cb_push_back(0, 3);
        cb_pop_front(0, 3);
        cb_push_back(0, 2); // <-
        break;
    case 33: // overflow
        cb_push_back(0, 4);
        cb_push_back(0, 1); // <-
        break;
    case 34: // underflow
        cb_push_back(0, 1);
        cb_pop_front(0, 2); // <-
        break;
    case 35:                                // stack
        variable[0] = recurse(zero + 1000); // <-
        break;
    case 36:                                         // wild store
        *(volatile uint32_t *)(zero + 0x200000) = 1; // <-
        break;
    case 37:                                                  // wild load
        variable[0] = *(volatile uint8_t *)(zero + 0x200000); // <-
        break;
    case 38:                               // wild jump
        ((void (*)())(zero + 0x400000))(); // <-
        break;
    case 39:              // illegal instruction
        __builtin_trap(); // <-
        break;
    case 40:               // assert
        ASSERT(zero == 1); // <-
        break;
    case 41:                           // open writes
        noc_async_write(l1, peer, 64); // <-
        break;
    case 42:                                                // open increments
        noc_semaphore_inc(get_noc_addr(x + 1, y, flag), 1); // <-
        break;
    case 43:                                  // store to a register
        *(volatile uint32_t *)0xffb20100 = 1; // <-
        break;
    case 44:                                                        // inline write to a register
        noc_inline_dw_write(get_noc_addr(x + 1, y, 0xffb40000), 1); // <-
        break;
    case 45:                                                                          // PCIe
        noc_async_read(get_noc_addr(PCIE_NOC_X, PCIE_NOC_Y, 0) | 1ULL << 60, l1, 64); // <-
        break;
    }
    asm volatile("" : : "r"(variable) : "memory");
}
