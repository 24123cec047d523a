// Waits on the wall clock, if its first argument is a time; and then by riscv_wait for its second.
void kernel_main() {
    const uint32_t cycles = get_arg_val<uint32_t>(0), start = cycles ? get_timestamp_32b() : 0;
    while (cycles && get_timestamp_32b() - start < cycles) {
    }
    DeviceZoneScopedN("wait");
    riscv_wait(get_arg_val<uint32_t>(1));
}
