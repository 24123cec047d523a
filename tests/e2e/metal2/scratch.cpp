// One misuse of a scratchpad of 64 bytes, chosen by args::fault.
// lint: -include tests/lint/bindings.h
void kernel_main() {
    Scratchpad<volatile uint32_t> pad(scratch::pad);
    const uint32_t size = pad.size();
    Noc noc;
    switch (get_arg(args::fault)) {
    case 0:
        pad[size] = 1; // <- index
        break;
    case 1:
        pad.local_mem()[size] = 1; // <- pointer
        break;
    case 2:
        noc.async_read(TensorAccessor(tensor::table), pad, 128, {}, {}); // <- transfer
        noc.async_read_barrier();
        break;
    default:
        DPRINT << pad[1] + 1 << ENDL(); // <- unwritten
    }
}
