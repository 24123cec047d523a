// Waits on the wall clock, if it is given a time.
void kernel_main() {
    const uint32_t cycles = get_arg_val<uint32_t>(0), start = cycles ? get_timestamp_32b() : 0;
    while (cycles && get_timestamp_32b() - start < cycles) {
    }
}
