// Uses an accessor whose runtime fields the case does not give.
// lint: -DKERNEL_COMPILE_TIME_ARGS=17,32,2,1,2,2,258
void kernel_main() {
    const auto tensor = TensorAccessor(TensorAccessorArgs<0, 0>(), 0); // <-
    DPRINT << tensor.get_noc_addr(0);
}
