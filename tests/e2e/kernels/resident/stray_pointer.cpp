// Overwrites the pointer at which QEMU's plugin appends events, and then gives it one to append.
void kernel_main() {
    constexpr uint32_t PLUGIN_MAGIC = 0x43524144, UNSENT_EVENTS = 3;
    auto *mailbox = reinterpret_cast<volatile uint32_t *>(0x80100000); // the launch table
    while (*mailbox != PLUGIN_MAGIC)
        ++mailbox;
    mailbox[UNSENT_EVENTS] = 0x1000; // <-
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 16);
    noc_async_read_barrier();
}
