// Waits for two pages of a buffer to which it pushes one.
void kernel_main() {
    cb_push_back(0, 1);
    cb_wait_front(0, 2);
}
