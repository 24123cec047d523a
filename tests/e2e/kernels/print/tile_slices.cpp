// Prints a slice of a tile from each of eight buffers, and one as it is stored.
void kernel_main() {
    for (uint8_t cb = 0; cb < 8; cb++)
        DPRINT << TSLICE(cb, 1, {1, 32, 15, 2, 32, 7}, TSLICE_INPUT_CB, TSLICE_RD_PTR) << ENDL();
    DPRINT("<{:.1f}>\n",
           TileSlice(0, 0, {1, 3, 1, 14, 18, 1}, TSLICE_INPUT_CB, TSLICE_WR_PTR, false, false));
}
