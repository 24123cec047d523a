// Multicasts and semaphores of the class API, with both of its spellings in one kernel.
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/noc_semaphore.h"
#include "experimental/endpoints.h"
#include "experimental/noc_semaphore.h"

#include "group.h"

const Noc noc(NOC);
const CircularBuffer outbox(OUTBOX), inbox(INBOX);

void data() {
    check_multicast(OTHERS, [](uint32_t, uint64_t) {
        const auto [x_start, y_start, x_end, y_end] = rectangle(OTHERS);
        noc.async_write_multicast(outbox, inbox, 16, OTHERS, {}, {x_start, y_start, x_end, y_end},
                                  true);
        noc.async_write_multicast(outbox, inbox, MOVED - 16, OTHERS, {16},
                                  {x_start, y_start, x_end, y_end, 16});
        noc.async_write_barrier();
    });
    check_multicast(ALL, [](uint32_t, uint64_t to) {
        const auto [x_start, y_start, x_end, y_end] = rectangle(ALL);
        noc.async_write_multicast<Noc::McastMode::INCLUDE_SRC>(
            outbox, experimental::MulticastEndpoint{}, MOVED, ALL, {},
            {x_start, y_start, x_end, y_end, uint32_t(to)});
        noc.async_write_barrier();
    });
}

// Each step waits for the one before, so a value that is wrong or lost is a deadlock.
void send_signals(Semaphore<> signal, Semaphore<> relayed, Semaphore<> answers) {
    const auto [x_start, y_start, x_end, y_end] = rectangle(OTHERS);
    signal.set(10);
    signal.set_multicast(noc, x_start, y_start, x_end, y_end, OTHERS);
    answers.wait(OTHERS);
    signal.inc_multicast(noc, x_start, y_start, x_end, y_end, 5, OTHERS);
    answers.wait(2 * OTHERS);
    for (uint32_t member = 1; member < ALL; member++)
        signal.relay_unicast(noc, relayed, x_of(member), group_y());
    answers.wait(3 * OTHERS);
    noc.async_write_barrier();

    signal.up(20);
    const Rectangle all = rectangle(ALL);
    signal.relay_multicast<NocOptions::MCAST_INCL_SRC>(noc, relayed, all.x_start, all.y_start,
                                                       all.x_end, all.y_end, ALL);
    noc.async_write_barrier();
}

void answer_signals(Semaphore<> signal, Semaphore<> relayed, Semaphore<> answers) {
    signal.wait(10);
    answers.up(noc, x_of(0), group_y(), 1);
    signal.down(12);
    ASSERT(signal.value() == 3);
    answers.up(noc, x_of(0), group_y(), 1);
    relayed.wait(10);
    answers.up(noc, x_of(0), group_y(), 1);
}

void kernel_main() {
    data();
    const experimental::Semaphore<> signal(SIGNAL), relayed(RELAYED), answers(READY);
    const Semaphore undeclared_but_unused(9);
    (is_sender() ? send_signals : answer_signals)(signal, relayed, answers);
    relayed.wait_min(30);
    noc.async_atomic_barrier();
}
