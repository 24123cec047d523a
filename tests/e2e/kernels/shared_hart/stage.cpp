// One stage of a pipeline: ncrisc makes words, stand_in triples them, and brisc adds them up.
// The three images have their variables at the same addresses of local RAM.
#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"

constexpr uint32_t MADE = 0, TRIPLED = 1;

uint32_t total = 1000 * (PROCESSOR_INDEX + 1);

static volatile uint32_t &word_at(uint32_t address) {
    return *reinterpret_cast<volatile uint32_t *>(address);
}

static uint32_t receive(uint32_t cb) {
    cb_wait_front(cb, 1);                            // wait
    const uint32_t word = word_at(get_read_ptr(cb)); // load
    cb_pop_front(cb, 1);
    return word;
}

static void send(uint32_t cb, uint32_t word) {
    cb_reserve_back(cb, 1); // reserve
    word_at(get_write_ptr(cb)) = word;
    cb_push_back(cb, 1);
}

void kernel_main() {
    const uint32_t rounds = get_arg_val<uint32_t>(0);
    for (uint32_t round = 0; round < rounds; ++round) {
#if defined(COMPILE_FOR_NCRISC)
        const uint32_t word = round + 1;
        send(MADE, word);
#elif defined(CRADLE_STAND_IN)
        const uint32_t word = receive(MADE);
        send(TRIPLED, 3 * word);
#else
        const uint32_t word = receive(TRIPLED);
#endif
        total += word; // add
    }
    DPRINT << total << ENDL();
}
