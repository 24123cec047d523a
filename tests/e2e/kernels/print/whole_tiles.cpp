// The printers of whole tiles, and prints of what is not there.
#include "api/debug/dprint_pages.h"
#include "api/debug/dprint_tensix.h"

void kernel_main() {
    cb_wait_front(0, 1);
    UNPACK(tt::compute::common::print_full_tile(0, 0, true));
    UNPACK(tt::compute::common::print_tile_rows(0, 0, true, 17, 19, 30, 32));
    DPRINT_UNPACK("{}", TSLICE(9, 0, SliceRange::hw041()));
    DPRINT_UNPACK("{}", TSLICE(0, 1 << 20, SliceRange::hw041()));
    DPRINT_MATH("{}", TSLICE(0, 0, SliceRange::hw041()));
    MATH(dprint_tensix_dest_reg_row_int32(get_logical_row_id(8, 0, 0)));
    [[maybe_unused]] uint32_t words[] = {0x40003F80, 0xFFFFC040};
    PACK(dprint_array_with_data_type<2>(uint32_t(DataFormat::Int32), words));
    PACK(dprint_array_with_data_type<1>(uint32_t(DataFormat::Float16_b), words));
    PACK(dprint_array_with_data_type<1>(77, words));
    cb_pop_front(0, 1);
}
