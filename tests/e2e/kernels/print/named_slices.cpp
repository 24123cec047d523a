// Prints each of SliceRange's named slices of the first tile.
void kernel_main() {
    DPRINT << TSLICE(0, 0, SliceRange::hw0_32_16(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
    DPRINT << TSLICE(0, 0, SliceRange::hw0_32_8(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
    DPRINT << TSLICE(0, 0, SliceRange::hw0_32_4(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
    DPRINT << TSLICE(0, 0, SliceRange::h0_w0_32(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
    DPRINT << TSLICE(0, 0, SliceRange::h0_32_w0(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
    DPRINT << TSLICE(0, 0, SliceRange::h0_32_w1(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
    DPRINT << TSLICE(0, 0, SliceRange::hw041(), TSLICE_INPUT_CB, TSLICE_RD_PTR);
}
