// Stores over the firmware, by a loop, memset or memcpy.
void kernel_main() {
    const uint32_t how = get_common_arg_val<uint32_t>(0);
    auto *wild = reinterpret_cast<uint32_t *>(0x80040000);
    for (uint32_t i = 0; how == 0 && i < 0x100000; i++)
        wild[i] = i; // <-
    if (how == 1)
        memset(wild, 1, 0x100000); // <-
    if (how == 2)
        memcpy(wild, reinterpret_cast<void *>(0x20000), 0x100000); // <-
}
