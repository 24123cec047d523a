// Gathers the arguments of every role, as a unified kernel does, and prints the one that USED
// picks.
// lint: -DUSED=0
#include "api/debug/dprint.h"

void kernel_main() {
    constexpr std::string_view OWN = "own";
    static_assert(get_named_compile_time_arg_val(OWN) == get_named_compile_time_arg_val("own"));
    const uint32_t arguments[] = {
        get_named_compile_time_arg_val("own"),
        get_named_compile_time_arg_val("of another role"),                            // <-
        get_read_ptr(5),                                                              // <-
        get_write_ptr(5),                                                             // <-
        static_cast<uint32_t>(get_semaphore(get_named_compile_time_arg_val("flag"))), // <-
    };
    DPRINT << arguments[USED] << ENDL();
}
