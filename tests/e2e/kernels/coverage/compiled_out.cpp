// What has no code in any image. See helpers.h for the comments. Its runtime argument is 0.
#include "api/dataflow/dataflow_api.h"

#include "uncalled.h"

constexpr bool OFF = false;
void declared(uint32_t); // none

constexpr uint32_t twice(uint32_t value) {
    return 2 * value; // none
}

template <typename Work>
void apply(uint32_t value, Work work) {
    work(value); // 1
}

struct Counter {
    uint32_t count = 0; // none
    void add() {
        ++count; // 0
    }
};

void kernel_main() {
    constexpr uint32_t TWO = twice(1);
    volatile uint32_t sink = get_arg_val<uint32_t>(0); // 1
    DeviceZoneScopedN("a { in a string");
    sink = '"'; /* nor does a " count */ // 1
    if (OFF) {
        static_assert(TWO == 2);          // none
        const uint32_t pair[] = {1, TWO}; // 0
        sink = pair[1];                   // 0
    }
#ifdef NOT_DEFINED
    sink = 3; // 0
#else
    sink = 4; // 1
#endif
    apply(sink, [&](uint32_t value) {
        if constexpr (OFF)
            sink = 5; // 0
        else
            sink = value; // 1
    });
}
