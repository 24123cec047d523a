// Prints from both RISCs, and yields in the middle of a line.
void kernel_main() {
    DPRINT << "x=";
    invalidate_l1_cache(); // the others get a turn in the middle of the line
    DPRINT << get_absolute_logical_x();
    DPRINT_DATA0(DPRINT << " reads" << ENDL());
    DPRINT_DATA1({ DPRINT << " writes" << ENDL(); });
    DPRINT_DATA0("noc {}\n", noc_index);
    DEVICE_PRINT_DATA1("other noc\n");
    DPRINT_MATH(DPRINT << "never");
    DEVICE_PRINT_PACK("never");
}
