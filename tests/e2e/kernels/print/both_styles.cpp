// Says the same in both styles, as kernels do while upstream moves between them.
#include "debug/dprint_pages.h"
void kernel_main() {
    for (int i = 0; i < 2; i++) {
        DPRINT << "s" << i;
        DEVICE_PRINT("f{}", i);
    }
    DPRINT << ENDL();
    DEVICE_PRINT("\n");
    DPRINT_DATA0("alone\n");
}
