// Pushes to a buffer that the kernel itself does not name.
inline void push_scaler() {
    cb_reserve_back(5, 1);
    cb_push_back(5, 1);
}
