// Prints its argument.
#include "api/debug/dprint.h"
void kernel_main() {
    DPRINT << get_common_arg_val<uint32_t>(0) << ENDL();
}
