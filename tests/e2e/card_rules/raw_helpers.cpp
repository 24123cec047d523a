// Helpers that name what Cradle does not model. Only the one that CALL names is reached.
inline void read_status() {
    NOC_STATUS_READ_REG(0, NIU_MST_RD_RESP_RECEIVED);
}

inline void write_stream() {
    NOC_STREAM_WRITE_REG(0, STREAM_REMOTE_SRC_REG_INDEX, 1);
}

inline void move_remote_buffer() {
    get_remote_sender_cb_interface(0).fifo_wr_ptr = 0;
}

void kernel_main() {
#ifdef CALL
    CALL();
#endif
}
