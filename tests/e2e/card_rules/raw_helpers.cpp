// Helpers that name what Cradle does not model. Only the one that CALL names is reached.
inline void write_registers() {
    NOC_CMD_BUF_WRITE_REG(0, 0, NOC_CTRL, NOC_CMD_WR | NOC_CMD_STATIC_VC(1));
}

inline void count_by_hand() {
    noc_reads_num_issued[noc_index] += 1;
}

inline void reset_counters() {
    get_local_cb_interface(0).tiles_acked_received_init = 0;
}

void kernel_main() {
#ifdef CALL
    CALL();
#endif
}
