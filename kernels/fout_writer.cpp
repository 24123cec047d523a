// Writes a fused layer's output, which the compute kernel hands over in units of 32 rows by 96
// bfloat16 channels: three tiles. The cores share out the units in order.
//
//   The first FLAT_UNITS go to `flat` as tiles, and again to `flat_rows` as rows.
//   The rest go to `image` as tiles. A line of the image takes UNITS_PER_LINE units, and the rows
//   of its last unit that lie past IMAGE_WIDTH are zeroed.
//
// Tensors: flat, flat_rows, image.
#include "common/l1.h"
#include "common/tensors.h"
#include "common/tile.h"
#include "common/work.h"

namespace {

constexpr uint32_t FLAT_UNITS = get_compile_time_arg_val(0);
constexpr uint32_t IMAGE_UNITS = get_compile_time_arg_val(1);
constexpr uint32_t CORES = get_compile_time_arg_val(2);
constexpr uint32_t GRID_WIDTH = get_compile_time_arg_val(3);
constexpr uint32_t UNITS_PER_LINE = get_compile_time_arg_val(4);
constexpr uint32_t IMAGE_WIDTH = get_compile_time_arg_val(5);
// Argument 6 is the number of DRAM banks. The build knows it too, and cannot have it wrong.
constexpr uint32_t TENSORS = 7;
enum : uint32_t { FLAT, FLAT_ROWS, IMAGE };

constexpr uint32_t CB_STAGING = 3; // scratch for two units
constexpr uint32_t CB_TILES = 16;  // holds a whole number of units

using Tile = Bfloat16Tile;
constexpr uint32_t UNIT_TILES = 3;
constexpr uint32_t UNIT_BYTES = UNIT_TILES * Tile::BYTES;
constexpr uint32_t ROW_BYTES = UNIT_BYTES / TILE_SIDE;

// Rows that are ROW_STEP apart lie side by side in one bank, so that one write takes them all.
using RowArgs = decltype(tensor_args<TENSORS, FLAT_ROWS>());
constexpr uint32_t ROW_STEP = RowArgs::is_dram && !RowArgs::is_sharded
                                  ? std::min<uint32_t>(NUM_DRAM_BANKS, TILE_SIDE)
                                  : TILE_SIDE;

static_assert(RowArgs::get_aligned_page_size() == ROW_BYTES, "a page of flat_rows is one row");
static_assert(IMAGE_UNITS == 0 || UNITS_PER_LINE == divide_up(IMAGE_WIDTH, TILE_SIDE));

template <typename Tensor>
FORCE_INLINE void write_tiles(uint32_t tiles, const Tensor &tensor, uint32_t unit) {
#pragma GCC unroll 3
    for (uint32_t i = 0; i < UNIT_TILES; ++i) {
        const uint64_t page = tensor.get_noc_addr(unit * UNIT_TILES + i);
        noc_async_write_one_packet(tiles + i * Tile::BYTES, page, Tile::BYTES);
    }
}

// One row out of its six faces. The read state must name this core and a face's row.
FORCE_INLINE void gather_row(uint32_t from, uint32_t to) {
#pragma GCC unroll 6
    for (uint32_t half = 0; half < 2 * UNIT_TILES; ++half) {
        const uint32_t face = half / 2 * Tile::BYTES + half % 2 * Tile::FACE_BYTES;
        noc_async_read_one_packet_with_state(from + face, to + half * Tile::FACE_ROW_BYTES);
    }
}

// Untilizes a unit, with its rows sorted by bank.
FORCE_INLINE void gather_rows(uint32_t tiles, uint32_t staging) {
    for (uint32_t first = 0; first < ROW_STEP; ++first) {
        for (uint32_t row = first; row < TILE_SIDE; row += ROW_STEP) {
            gather_row(tiles + Tile::row_offset(row), staging);
            staging += ROW_BYTES;
        }
    }
}

template <typename Tensor>
FORCE_INLINE void write_rows(uint32_t staging, const Tensor &tensor, uint32_t unit) {
#pragma GCC unroll 12
    for (uint32_t first = 0; first < ROW_STEP; ++first) {
        const uint32_t bytes = divide_up(TILE_SIDE - first, ROW_STEP) * ROW_BYTES;
        noc_async_write_one_packet(staging, tensor.get_noc_addr(unit * TILE_SIDE + first), bytes);
        staging += bytes;
    }
}

// The two halves of the staging buffer take turns: a unit's rows leave while the next is gathered.
void write_flat_units(Range units) {
    const auto flat = tensor<TENSORS, FLAT>();
    const auto flat_rows = tensor<TENSORS, FLAT_ROWS>();
    const uint32_t halves = get_write_ptr(CB_STAGING);
    noc_async_read_one_packet_set_state(get_noc_addr(halves), Tile::FACE_ROW_BYTES);
    for (uint32_t unit = units.begin; unit < units.end; ++unit) {
        const uint32_t staging = halves + unit % 2 * UNIT_BYTES;
        cb_wait_front(CB_TILES, UNIT_TILES);
        const uint32_t tiles = get_read_ptr(CB_TILES);
        write_tiles(tiles, flat, unit);
        gather_rows(tiles, staging);
        noc_async_read_barrier();   // the rows are whole
        noc_async_writes_flushed(); // these tiles have left, and so has the other half
        cb_pop_front(CB_TILES, UNIT_TILES);
        write_rows(staging, flat_rows, unit);
    }
}

FORCE_INLINE void zero_rows_from(uint32_t first_row, uint32_t tiles) {
    const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE);
    static_assert(Tile::FACE_BYTES <= MEM_ZEROS_SIZE);
    for (uint32_t row = first_row; row < TILE_SIDE; row += FACE_SIDE - row % FACE_SIDE) {
        const uint32_t bytes = (FACE_SIDE - row % FACE_SIDE) * Tile::FACE_ROW_BYTES;
        for (uint32_t i = 0; i < UNIT_TILES; ++i) {
            const uint32_t left = tiles + i * Tile::BYTES + Tile::row_offset(row);
            noc_async_read_one_packet(zeros, left, bytes);
            noc_async_read_one_packet(zeros, left + Tile::FACE_BYTES, bytes);
        }
    }
    noc_async_read_barrier(); // the padding is zero
}

void write_image_units(Range units) {
    constexpr uint32_t ROWS_IN_LAST_UNIT = IMAGE_WIDTH % TILE_SIDE;
    const auto image = tensor<TENSORS, IMAGE>();
    uint32_t line_end = divide_up(units.begin + 1, UNITS_PER_LINE) * UNITS_PER_LINE;
    for (uint32_t unit = units.begin; unit < units.end; ++unit) {
        cb_wait_front(CB_TILES, UNIT_TILES);
        const uint32_t tiles = get_read_ptr(CB_TILES);
        if (ROWS_IN_LAST_UNIT != 0 && unit + 1 == line_end) {
            zero_rows_from(ROWS_IN_LAST_UNIT, tiles);
            line_end += UNITS_PER_LINE;
        }
        write_tiles(tiles, image, unit);
        noc_async_writes_flushed();
        cb_pop_front(CB_TILES, UNIT_TILES);
    }
}

} // namespace

void kernel_main() {
    const uint32_t core = core_number(GRID_WIDTH);
    if (core >= CORES)
        return;
    const Range units = Range{0, FLAT_UNITS + IMAGE_UNITS}.part(core, CORES);
    if (units.begin < FLAT_UNITS)
        write_flat_units({units.begin, std::min(units.end, FLAT_UNITS)});
    if (units.end > FLAT_UNITS)
        write_image_units({std::max(units.begin, FLAT_UNITS) - FLAT_UNITS, units.end - FLAT_UNITS});
    noc_async_write_barrier();
}
