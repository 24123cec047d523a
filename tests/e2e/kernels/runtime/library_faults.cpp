// Fails in the way that its argument picks. Each call is labelled for its test.
#include <cassert>
#include <cstdlib>
#include <optional>

[[gnu::noinline]] void fail(uint32_t how) {
    std::array<uint32_t, 2> pair{};
    std::optional<uint32_t> nothing;
    auto copy = [&](uint32_t bytes) __attribute__((noinline)) {
        memcpy(reinterpret_cast<void *>(0x40000000), pair.data(), bytes); // copy
    };
    if (how == 0)
        abort(); // abort
    if (how == 1)
        cb_push_back(0, pair.at(how + 1)); // at
    if (how == 2)
        cb_push_back(0, nothing.value()); // value
    assert(how != 3);                     // assert
    if (how == 4)
        copy(how); // copy
    if (how == 5)
        __builtin_trap(); // trap
    if (how == 6)
        exit(0); // exit
    if (how == 7)
        reinterpret_cast<void (*)()>(0x80000010)(); // jump
}

void kernel_main() {
    fail(get_common_arg_val<uint32_t>(0)); // always
}
