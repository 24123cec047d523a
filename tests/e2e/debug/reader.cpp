// Feeds CB 0 from a tensor. The last argument plants a bug; tests find lines by their labels.
#include <algorithm>
#include <cstring>

#include "api/dataflow/dataflow_api.h"
#include "api/debug/assert.h"
#include "api/debug/dprint.h"

enum Bug { NONE, SHORT, ASSERTS, STORES, JUMPS, SPINS, ENDLESS, NO_BARRIER, OPEN_READ, WRONG_PAGE };

uint32_t fetched;

template <typename Source>
uint32_t fetch(const Source &source, uint32_t page, bool waits) {
    cb_reserve_back(0, 1);                      // reserve
    const uint32_t address = get_write_ptr(0);  // pointer
    noc_async_read_page(page, source, address); // read
    if (waits)                                  // choice
        noc_async_read_barrier();               // barrier
    cb_push_back(0, 1);                         // push
    return address;
}

void misbehave(uint32_t bug) {
    const uint32_t nowhere = 0x5000000;
    auto *flag = reinterpret_cast<volatile uint32_t *>(get_semaphore(2));
    ASSERT(bug != ASSERTS); // assert
    if (bug == STORES)
        *reinterpret_cast<volatile uint32_t *>(nowhere) = 1; // store
    if (bug == JUMPS)
        reinterpret_cast<void (*)()>(nowhere)(); // jump
    if (bug == SPINS)
        noc_semaphore_wait_min(flag, 9); // spin
    // NOLINTNEXTLINE(bugprone-infinite-loop): it is meant to be
    while (bug == ENDLESS)
        noc_semaphore_set(flag, *flag + 1);
    *flag = 8; // flag
}

void kernel_main() { // main
    const auto source =
        TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0)); // source
    const uint32_t first = get_arg_val<uint32_t>(0);                              // first
    const uint32_t bug = get_arg_val<uint32_t>(1);                                // bug
    uint32_t pages[] = {first + 2, first, first + 1};                             // pages
    std::sort(pages, pages + 3);                                                  // sort
    memset(pages, 0, bug == WRONG_PAGE ? 8 : 0);                                  // clear
    if (first == 75)                                                              // chosen
        DPRINT << "first is " << first << ENDL();                                 // print
    for (uint32_t i = 0; i < 3 - (bug == SHORT); ++i) {                           // loop
        fetch(source, pages[i], bug != NO_BARRIER);                               // fetch
        ++fetched;                                                                // count
    }
    misbehave(bug); // misbehave
    noc_async_read_barrier();
    if (bug == OPEN_READ)
        noc_async_read_page(0, source, get_write_ptr(1)); // open
}
