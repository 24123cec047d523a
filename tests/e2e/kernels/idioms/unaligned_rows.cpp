// Fetches unaligned rows through scratch, and polls transaction ids in place of barriers.
void fetch(uint64_t from, uint32_t to, uint32_t bytes, uint32_t trid) {
    noc_async_read_set_trid(trid);
    noc_async_read(from, to, bytes);
    while (!ncrisc_noc_read_with_transaction_id_flushed(noc_index, trid)) {
    }
}

void kernel_main() {
    const uint32_t start = 48 * get_absolute_logical_x();
    const uint32_t skew = start % DRAM_ALIGNMENT;
    const auto columns =
        TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0) + start - skew);
    for (uint32_t row = 0; row < 20; row++) {
        fetch(columns.get_noc_addr(row), get_write_ptr(1), skew + 48, 1);
        fetch(get_noc_addr(get_write_ptr(1) + skew), get_write_ptr(0) + 48 * row, 48, 2);
    }
    noc_async_read_set_trid(0);
}
