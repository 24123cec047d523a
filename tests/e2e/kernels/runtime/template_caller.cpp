// Fails below a function template.
void fail() {
    ASSERT(false);
}
template <typename T>
void pass_on(T) {
    fail();
}
void kernel_main() {
    pass_on(std::array<int, 2>{});
}
