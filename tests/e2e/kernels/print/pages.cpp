// Calls each page printer.
#include "api/debug/dprint_pages.h"
using namespace tt::data_movement::common;
void kernel_main() {
    const uint32_t address = get_write_ptr(3);
    reinterpret_cast<volatile uint32_t *>(address)[0] = 0x3F800000;
    reinterpret_cast<volatile uint32_t *>(address)[1] = 0x40200000;
    print_bf16_pages(address, 2, 2);
    print_f32_pages(address, 1, 1, 1);
    print_u8_pages(address, 4, 1);
    print_u16_pages(address, 2, 1);
    print_u32_pages(address, 1, 1);
    print_cb_details(3);
}
