// Three RISCs count in one word of L1, by turns and against the scheduler's order. Each polls in a
// loop that never calls the engine, so only preemption lets the next one run.
#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"

constexpr uint32_t RISCS = 3;

void kernel_main() {
    auto *count = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    const uint32_t end = get_arg_val<uint32_t>(0);
    uint32_t sum = 0;
    for (uint32_t mine = RISCS - 1 - PROCESSOR_INDEX; mine < end; mine += RISCS) {
        while (*count != mine) {
        }
        sum += mine;
        *count = mine + 1;
    }
    DPRINT << sum << ENDL();
}
