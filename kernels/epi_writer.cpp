// Writes the tiles of an epilogue. The cores share them out in order, in units of UNIT_TILES.
//
//   HAS_MAIN   the result goes to `main`.
//   SPLIT      its two bfloat16 terms go to `high` and `low`.
//   CLASSIFY   `main` takes a byte for each row of the float32 result: which of the row's first
//              three values is the largest. One unit makes one page.
//
// Tensors: main, high, low. One that is not written still takes its place in the arguments.
#include "common/l1.h"
#include "common/tensors.h"
#include "common/tile.h"
#include "common/work.h"

namespace {

constexpr uint32_t TILES = get_compile_time_arg_val(0);
constexpr uint32_t CORES = get_compile_time_arg_val(1);
constexpr uint32_t GRID_WIDTH = get_compile_time_arg_val(2);
constexpr uint32_t MAIN_TILE_BYTES = get_compile_time_arg_val(3);
constexpr bool HAS_MAIN = get_compile_time_arg_val(4) != 0;
constexpr bool SPLIT = get_compile_time_arg_val(5) != 0;
constexpr uint32_t UNIT_TILES = get_compile_time_arg_val(6);
constexpr bool CLASSIFY = get_compile_time_arg_val(7) != 0;
constexpr uint32_t TENSORS = 8;
enum : uint32_t { MAIN, HIGH, LOW };

constexpr uint32_t CB_MAIN = 16;
constexpr uint32_t CB_HIGH = 17;
constexpr uint32_t CB_LOW = 18;
constexpr uint32_t CB_CLASSES = 19; // scratch for one page

constexpr uint32_t CLASS_PAGE_BYTES = UNIT_TILES * TILE_SIDE;

static_assert(UNIT_TILES > 0 && TILES % UNIT_TILES == 0, "the tiles make whole units");
static_assert(!CLASSIFY || (HAS_MAIN && !SPLIT && MAIN_TILE_BYTES == Float32Tile::BYTES),
              "classes come from a float32 result, and go out alone");

template <uint32_t Bytes>
FORCE_INLINE void send_tile(uint32_t cb, uint64_t page) {
    cb_wait_front(cb, 1);
    noc_async_write<Bytes>(get_read_ptr(cb), page, Bytes);
}

void write_tiles(Range tiles) {
    const auto result = tensor<TENSORS, MAIN>();
    const auto high = tensor<TENSORS, HIGH>();
    const auto low = tensor<TENSORS, LOW>();
    for (uint32_t tile = tiles.begin; tile < tiles.end; ++tile) {
        // Worked out together, the three addresses share the look-up of their bank.
        const uint64_t main_page = HAS_MAIN ? result.get_noc_addr(tile) : 0;
        const uint64_t high_page = SPLIT ? high.get_noc_addr(tile) : 0;
        const uint64_t low_page = SPLIT ? low.get_noc_addr(tile) : 0;
        if (HAS_MAIN)
            send_tile<MAIN_TILE_BYTES>(CB_MAIN, main_page);
        if (SPLIT) {
            send_tile<Bfloat16Tile::BYTES>(CB_HIGH, high_page);
            send_tile<Bfloat16Tile::BYTES>(CB_LOW, low_page);
        }
        noc_async_writes_flushed();
        if (HAS_MAIN)
            cb_pop_front(CB_MAIN, 1);
        if (SPLIT) {
            cb_pop_front(CB_HIGH, 1);
            cb_pop_front(CB_LOW, 1);
        }
    }
}

// The core has no floating point, so floats are compared by their bits. Zeros and subnormals of
// either sign all count as zero, a tie goes to the first, and there must be no NaN.
constexpr int32_t SMALLEST_NORMAL = 0x00800000;

FORCE_INLINE uint8_t first_largest(int32_t a, int32_t b, int32_t c) {
    if (a >= b)
        return a >= c ? 0 : 2;
    return b >= c ? 1 : 2;
}

FORCE_INLINE int32_t nearness_to_zero(int32_t bits) {
    return -std::max<int32_t>(bits & INT32_MAX, SMALLEST_NORMAL - 1);
}

// Positive floats have the order of their bits, and beat all others. Without one, the float that is
// nearest to zero wins.
FORCE_INLINE uint8_t class_of(int32_t a, int32_t b, int32_t c) {
    if (a >= SMALLEST_NORMAL || b >= SMALLEST_NORMAL || c >= SMALLEST_NORMAL)
        return first_largest(a, b, c);
    return first_largest(nearness_to_zero(a), nearness_to_zero(b), nearness_to_zero(c));
}

FORCE_INLINE void classify_tile(uint32_t tile, L1Pointer<uint8_t> classes) {
    for (uint32_t top = 0; top < TILE_SIDE; top += FACE_SIDE) {
        L1Pointer<int32_t> row = l1_pointer<int32_t>(tile + Float32Tile::row_offset(top));
        for (uint32_t i = 0; i < FACE_SIDE; ++i, row += FACE_SIDE)
            *classes++ = class_of(row[0], row[1], row[2]);
    }
}

void write_classes(Range units) {
    const auto result = tensor<TENSORS, MAIN>();
    const uint32_t page = get_write_ptr(CB_CLASSES);
    for (uint32_t unit = units.begin; unit < units.end; ++unit) {
        for (uint32_t i = 0; i < UNIT_TILES; ++i) {
            cb_wait_front(CB_MAIN, 1);
            classify_tile(get_read_ptr(CB_MAIN), l1_pointer<uint8_t>(page) + i * TILE_SIDE);
            cb_pop_front(CB_MAIN, 1);
        }
        noc_async_write<CLASS_PAGE_BYTES>(page, result.get_noc_addr(unit), CLASS_PAGE_BYTES);
        noc_async_writes_flushed(); // the page may be filled again
    }
}

} // namespace

void kernel_main() {
    const uint32_t core = core_number(GRID_WIDTH);
    if (core >= CORES)
        return;
    const Range units = Range{0, TILES / UNIT_TILES}.part(core, CORES);
    if (CLASSIFY)
        write_classes(units);
    else
        write_tiles({units.begin * UNIT_TILES, units.end * UNIT_TILES});
    noc_async_write_barrier();
}
