// Prints the last of its own and of its common arguments, whose numbers it is told.
void kernel_main() {
    DPRINT << get_arg_val<uint32_t>(get_compile_time_arg_val(0) - 1) << " "
           << get_common_arg_val<uint32_t>(get_compile_time_arg_val(1) - 1) << ENDL();
}
