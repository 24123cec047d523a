// Printing DST, in rows of 16 values as its faces hold them. A print goes through the thread's
// queue, so it shows what the calls before it left there, and no thread waits for it.
#pragma once

#include "api/compute/compute_kernel_api.h"
#include "api/debug/dprint.h"

constexpr int PRECISION = 4;
constexpr int WIDTH = 8;
constexpr uint16_t NUM_FACES_PER_TILE = 4;
constexpr uint16_t NUM_ROWS_PER_FACE = 16;
constexpr uint16_t NUM_ROWS_PER_TILE = NUM_FACES_PER_TILE * NUM_ROWS_PER_FACE;

namespace cradle {

// They count from the start of the thread's section.
struct DstRows {
    uint32_t first;
    uint32_t count;
    DataFormat format = DataFormat::Invalid; // that of whatever was put there

    CRADLE_INLINE void print() const {
        print_item(CRADLE_PRINT_DST, static_cast<uint32_t>(format), 0);
        print_queued_body(CRADLE_PRINT_FROM_DST, first, count);
    }
};

CRADLE_INLINE void print_dst_row([[maybe_unused]] uint32_t format, [[maybe_unused]] uint16_t row) {
    DPRINT("{}\n", DstRows{row, 1, static_cast<DataFormat>(format)});
}

} // namespace cradle

template <bool print_by_face = false>
CRADLE_INLINE void dprint_tensix_dest_reg([[maybe_unused]] int tile_id = 0) {
    DPRINT_MATH("Tile ID = {}\n", tile_id);
    for (uint32_t row = 0; row < NUM_ROWS_PER_TILE; row += NUM_ROWS_PER_FACE) {
        DPRINT_MATH("{}\n", cradle::DstRows{tile_id * NUM_ROWS_PER_TILE + row, NUM_ROWS_PER_FACE});
        if constexpr (print_by_face)
            DPRINT_MATH("\n");
    }
}

constexpr uint16_t get_logical_row_id(uint16_t tile_id, uint16_t face_id, uint16_t row_id) {
    return (tile_id * NUM_FACES_PER_TILE + face_id) * NUM_ROWS_PER_FACE + row_id;
}

CRADLE_INLINE void dprint_tensix_dest_reg_row_float32(uint16_t row) {
    cradle::print_dst_row(static_cast<uint32_t>(DataFormat::Float32), row);
}

CRADLE_INLINE void dprint_tensix_dest_reg_row_int32(uint16_t row) {
    cradle::print_dst_row(static_cast<uint32_t>(DataFormat::Int32), row);
}

// Each takes the DataFormat and the row.
#define dprint_tensix_dest_reg_row_float16 ::cradle::print_dst_row
#define dprint_tensix_dest_reg_row_uint16 ::cradle::print_dst_row
#define dprint_tensix_dest_reg_row_uint8 ::cradle::print_dst_row
#define dprint_tensix_dest_reg_row_int8 ::cradle::print_dst_row

template <uint32_t count>
CRADLE_INLINE void dprint_array_with_data_type([[maybe_unused]] uint32_t data_format,
                                               [[maybe_unused]] uint32_t *data) {
    DPRINT("{}\n", dp_typed_array_t<count>(data_format, data));
}

namespace cradle {

CRADLE_UNMODELLED_AS(uint32_t, configuration_register, "the coprocessor's configuration registers")

} // namespace cradle

#define READ_CFG_REG_FIELD(bank, field) ::cradle::configuration_register()
#define READ_HW_CFG_0_REG_FIELD(field) ::cradle::configuration_register()
#define READ_HW_CFG_1_REG_FIELD(field) ::cradle::configuration_register()
#define READ_THREAD_0_CFG_REG_FIELD(field) ::cradle::configuration_register()
#define READ_THREAD_1_CFG_REG_FIELD(field) ::cradle::configuration_register()
#define READ_THREAD_2_CFG_REG_FIELD(field) ::cradle::configuration_register()
#define dprint_cfg_reg_field(bank, field) ::cradle::configuration_register();
#define dprint_cfg_reg(bank, field) ::cradle::configuration_register();
