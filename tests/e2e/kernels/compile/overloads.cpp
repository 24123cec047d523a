// Overloads a page call, and asks an interleaved accessor about its shape.
// lint:
template <typename Info>
struct Sharded {
    static_assert(sizeof(Info) == 0);
};
template <typename Info>
void noc_async_read_page(uint32_t, const Sharded<Info> &, uint32_t, uint32_t, uint8_t);
void kernel_main() {
    const auto tensor = TensorAccessor(TensorAccessorArgs<0>(), 64);
    static_assert(!decltype(tensor)::DSpec::tensor_shape_static);
    noc_async_read_tile(0, tensor, 0x20000);
}
