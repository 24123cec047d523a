// Stores squares in its shard.
void kernel_main() {
    auto *shard = reinterpret_cast<uint32_t *>(get_common_arg_val<uint32_t>(0));
    for (uint32_t i = 0; i < 8; ++i)
        shard[i] = i * i;
}
