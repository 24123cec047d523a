// Stores the address of one page of each of three tensors.
// lint: -DKERNEL_COMPILE_TIME_ARGS=2,64,2,64,0,64,1,4096,3,5,3,5,3,2,2,2,1,1,1
void kernel_main() {
    constexpr auto words = make_tensor_accessor_args_tuple<4, 0>();
    auto base = [](uint32_t i) { return get_common_arg_val<uint32_t>(i); };
    auto *found = reinterpret_cast<volatile uint64_t *>(base(0));
    found[0] = TensorAccessor(std::get<1>(words), base(1)).get_noc_addr(13);
    found[1] = TensorAccessor(std::get<2>(words), base(2)).get_noc_addr(64 + 63);
    found[2] = TensorAccessor(std::get<3>(words), base(3)).get_noc_addr(35);
}
