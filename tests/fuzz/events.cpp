// Sends most types of event: it prints, moves data in each way, races, faults and then hangs.
#include <cstring>

#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"

void kernel_main() {
    const auto tensor = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const uint32_t peer_x = get_arg_val<uint32_t>(0), peer_y = get_arg_val<uint32_t>(1);
    const uint32_t flag = get_semaphore(0), page = get_write_ptr(0);
    auto *words = reinterpret_cast<volatile uint32_t *>(page);

    cb_reserve_back(0, 1);
    noc_async_read_page(0, tensor, page);
    DPRINT << "too early: " << HEX() << words[0] << ' ' << 1.5F << ENDL();
    noc_async_read_barrier();
    std::memcpy(reinterpret_cast<void *>(page + 32), reinterpret_cast<void *>(page), 32);
    noc_async_write_page(1, tensor, page);
    noc_async_write_multicast(
        page, get_noc_multicast_addr(peer_x, peer_y, peer_x, peer_y, page + 64), 16, 1);
    noc_async_write_barrier();
    cb_push_back(0, 1);
    noc_semaphore_inc(get_noc_addr(peer_x, peer_y, flag), 1);
    noc_semaphore_wait(reinterpret_cast<volatile uint32_t *>(flag), 1);
    noc_async_read(tensor.get_noc_addr(0) + 4, page, 16);
    cb_wait_front(1, 2);
}
