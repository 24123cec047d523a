// Prints one line.
#include "api/debug/dprint.h"
void kernel_main() {
    DPRINT << "hello" << ENDL();
}
