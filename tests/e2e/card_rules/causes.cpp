// One slip for each value of SLIP, which shows as another kind of fault.
// lint: -DSLIP=NOC_AS_OFFSET
enum Slip { NOC_AS_OFFSET, PAGE_SIZE, CB_PAGE_SIZE, PACKED_ROWS, CORNERS, NOC_AS_LINKED, SHARED };

void kernel_main() {
    const uint32_t base = get_common_arg_val<uint32_t>(0), buffer = get_write_ptr(0);
    const auto in = TensorAccessor(TensorAccessorArgs<0>(), base);
    const uint32_t x = my_x[noc_index], y = my_y[noc_index], word = get_semaphore(0);
    switch (SLIP) {
    case NOC_AS_OFFSET:
        noc_async_read(in.get_noc_addr(0, noc_index), buffer, 128);
        break;
    case PAGE_SIZE:
        noc_async_read(in.get_noc_addr(0) + 96, buffer, 96);
        break;
    case CB_PAGE_SIZE:
        noc_async_read(in.get_noc_addr(0), get_write_ptr(2) + 48, 48);
        break;
    case PACKED_ROWS:
        noc_async_read(in.get_noc_addr(0), buffer + 24, 24);
        break;
    case CORNERS:
        noc_semaphore_set_multicast(word, get_noc_multicast_addr(x, y, x + 1, y, word), 1);
        break;
    case NOC_AS_LINKED:
        noc_semaphore_set_multicast(word, get_noc_multicast_addr(x + 1, y, x, y, word), 1,
                                    noc_index);
        break;
    case SHARED:
        noc_async_read(in.get_noc_addr(0), buffer, 128);
        noc_async_read(in.get_noc_addr(1), get_write_ptr(1), 128);
        break;
    }
    noc_async_full_barrier();
}
