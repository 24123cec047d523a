// Waits for each of many flags, which are all set already.
constexpr uint32_t FLAGS = 4096;

void kernel_main() {
    auto *flags = reinterpret_cast<volatile uint32_t *>(get_common_arg_val<uint32_t>(0));
    for (uint32_t i = 0; i < FLAGS; ++i) {
        while (flags[i] == 0) { // <-
        }
    }
    DPRINT << "done" << ENDL();
}
