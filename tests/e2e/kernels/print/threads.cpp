// Each thread of a compute kernel says what is meant for it.
#include "api/debug/dprint.h"

void kernel_main() {
    DPRINT("all\n");
    DPRINT_UNPACK("unpack {}\n", 0);
    DPRINT_MATH("math\n");
    DPRINT_PACK(DPRINT << "pack " << 2 << ENDL());
    DPRINT_PACK({ DPRINT << "in a block" << ENDL(); })
    DEVICE_PRINT_UNPACK("device {}\n", 0);
    DEVICE_PRINT_MATH("device {}\n", 1);
    DEVICE_PRINT_PACK("device {}\n", 2);
    DPRINT_DATA0("never\n");
    DPRINT_DATA1(DPRINT << "never" << ENDL());
    DEVICE_PRINT_DATA0("never\n");
    DEVICE_PRINT_DATA1("never\n");
    DeviceZoneScopedN("zone");
    WAYPOINT("DONE");
}
