// As the first program, fills a shard with one wrong word; as the second, loads from it.
void kernel_main() {
    auto out = reinterpret_cast<volatile uint32_t *>(get_common_arg_val<uint32_t>(1));
    if (get_common_arg_val<uint32_t>(0) == 0) {
        for (uint32_t i = 0; i < 64; i++)
            out[i] = i == 5 ? 9 : 7; // <-
    } else {
        out[0] = out[1];
    }
}
