// Its arguments say how many turns, clock readings, reads and pages it spends.
void kernel_main() {
    uint32_t turns = get_arg_val<uint32_t>(0);
    asm volatile("1: addi %0, %0, -1\n bgez %0, 1b" : "+r"(turns));

    uint32_t readings = get_arg_val<uint32_t>(1);
    asm volatile("1: lw t0, 0(%1)\n addi %0, %0, -1\n bgez %0, 1b"
                 : "+r"(readings)
                 : "r"(RISCV_DEBUG_REG_WALL_CLOCK_L)
                 : "t0");

    const uint32_t scratch = get_write_ptr(1) + 64 * NOC_INDEX;
    for (uint32_t reads = get_arg_val<uint32_t>(2); reads > 0; --reads)
        noc_async_read(get_noc_addr(MEM_ZEROS_BASE), scratch, 16);
    noc_async_read_barrier();

    for (uint32_t pages = get_arg_val<uint32_t>(3); pages > 0; --pages) {
        NOC_INDEX == 0 ? cb_reserve_back(0, 1) : cb_wait_front(0, 1);
        NOC_INDEX == 0 ? cb_push_back(0, 1) : cb_pop_front(0, 1);
    }
#ifdef NOPS
    asm volatile(".rept 100\n nop\n .endr");
#endif
}
