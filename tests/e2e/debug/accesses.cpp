// Loops over a buffer, with BUG in one turn. Tests find lines by their labels.
#include "api/dataflow/dataflow_api.h"

enum Bug { RACE, UNWRITTEN, STRAY, MISALIGNED };
constexpr uint32_t BUG = get_compile_time_arg_val(0);

volatile uint32_t turn, sum;
volatile uint32_t *volatile words;

void kernel_main() {
    const auto source = TensorAccessor(TensorAccessorArgs<1>(), get_common_arg_val<uint32_t>(0));
    cb_reserve_back(0, 1);
    words = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    if (BUG == RACE)
        noc_async_read_page(0, source, get_write_ptr(0) + 32 * sizeof(uint32_t));
    for (turn = 0; turn < 64; turn = turn + 1) {
        if (BUG == STRAY) {
            auto *firmware = reinterpret_cast<volatile uint32_t *>(0x80200000);
            *(turn == 5 ? firmware : words + turn) = turn; // stray
        } else if (BUG != UNWRITTEN || turn != 21) {
            words[turn] = turn; // race
        }
    }
    noc_async_read_barrier();
    for (turn = 0; BUG == MISALIGNED && turn < 64; turn = turn + 1)
        sum = *reinterpret_cast<volatile uint32_t *>(get_write_ptr(0) + (turn == 7)); // misaligned
    for (turn = 0; turn < 64; turn = turn + 1) {
        if (words[turn] > 3) // unwritten
            sum = sum + 1;
    }
}
