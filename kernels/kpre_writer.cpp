// The writer of an image resize. Each core owns one shard of the output: SHARD_PIXELS pixels, in
// row-major order, of eight bfloat16 channels. Three carry colour. The rest are zero, and so are
// the rows from REAL_HEIGHT on.
//
// The compute kernel yields every output row that the shard touches, as four planes: plane p holds
// the colours of pixels p, p + 4, p + 8 and so on.
//
// With FEEDS_ROWS this kernel also takes over every second source row from the reader. It widens
// each byte, through a table for each colour or to 16 bits, and hands the row to the compute
// kernel.
//
// Tensors: source, tables. Common runtime argument 4 is the address of the output's shard.
#include <type_traits>

#include "common/l1.h"
#include "common/tensors.h"
#include "common/work.h"

namespace {

constexpr uint32_t PIXELS = get_compile_time_arg_val(0);
constexpr uint32_t SHARD_PIXELS = get_compile_time_arg_val(1);
constexpr uint32_t WIDTH = get_compile_time_arg_val(2);
constexpr uint32_t REAL_HEIGHT = get_compile_time_arg_val(3);
constexpr uint32_t CORES = get_compile_time_arg_val(4);
constexpr uint32_t GRID_WIDTH = get_compile_time_arg_val(5);
constexpr uint32_t SCALE_TIMES = get_compile_time_arg_val(6);
constexpr uint32_t SCALE_PLUS = get_compile_time_arg_val(7);
constexpr uint32_t SCALE_OVER = get_compile_time_arg_val(8);
constexpr bool FEEDS_ROWS = get_compile_time_arg_val(9) != 0;
constexpr bool SWAPS_RED_AND_BLUE = get_compile_time_arg_val(10) != 0;
constexpr uint32_t SOURCE_ROW_BYTES = get_compile_time_arg_val(11);
// Argument 12 is a quarter of the source's width. Its bytes say the same, for any width.
constexpr bool USES_TABLES = get_compile_time_arg_val(13) == 0;
constexpr uint32_t TENSORS = 14;
enum : uint32_t { SOURCE, TABLES };
constexpr uint32_t SHARD_ADDRESS_ARG = 4;

constexpr uint32_t CB_SOURCE_ROWS = 5; // holds a whole number of rows
constexpr uint32_t CB_SCRATCH = 6;     // the tables, then one source row
constexpr uint32_t CB_PLANES = 16;     // holds a whole number of rows

constexpr uint32_t COLOURS = 3;
constexpr uint32_t CHANNELS = 8;
constexpr uint32_t PIXEL_BYTES = CHANNELS * sizeof(uint16_t);
constexpr uint32_t PLANES = 4;
constexpr uint32_t PAGE_ELEMENTS = 1024;
constexpr uint32_t SOURCE_ROW_PAGES = 5;
constexpr uint32_t TABLE_ENTRIES = 256;
constexpr uint32_t TABLES_BYTES = COLOURS * TABLE_ENTRIES * sizeof(uint32_t);

static_assert(divide_up(WIDTH, PLANES) * COLOURS <= PAGE_ELEMENTS, "a plane fits a page");
static_assert(!FEEDS_ROWS || SOURCE_ROW_BYTES <= SOURCE_ROW_PAGES * PAGE_ELEMENTS,
              "a source row fits its pages");

// Output row y blends this source row with the one above it.
constexpr uint32_t lower_source_row(uint32_t y) {
    return (SCALE_TIMES * y + SCALE_PLUS) / SCALE_OVER + 1;
}

// Hands over every second source row from `first` to `last`, and reads one row ahead.
class RowFeeder {
public:
    RowFeeder(uint32_t first, uint32_t last) : next(first), last(last) {
        if (USES_TABLES)
            noc_async_read(tensor<TENSORS, TABLES>().get_noc_addr(0), tables, TABLES_BYTES);
        start_reading();
    }

    FORCE_INLINE void feed_through(uint32_t row) {
        while (next <= row)
            feed_one();
    }

private:
    using Wide = std::conditional_t<USES_TABLES, uint32_t, uint16_t>;

    FORCE_INLINE void start_reading() const {
        noc_async_read<SOURCE_ROW_BYTES>(source.get_noc_addr(next), bytes, SOURCE_ROW_BYTES);
    }

    FORCE_INLINE void feed_one() {
        constexpr uint32_t USED = SOURCE_ROW_BYTES * sizeof(Wide);
        cb_reserve_back(CB_SOURCE_ROWS, SOURCE_ROW_PAGES);
        const uint32_t pages = get_write_ptr(CB_SOURCE_ROWS);
        async_zero(pages + USED, SOURCE_ROW_PAGES * PAGE_ELEMENTS * sizeof(Wide) - USED);
        noc_async_read_barrier(); // for the zeros, the row and the tables
        widen_row(l1_pointer<Wide>(pages));
        cb_push_back(CB_SOURCE_ROWS, SOURCE_ROW_PAGES);
        next += 2;
        if (next <= last)
            start_reading();
    }

    FORCE_INLINE Wide widen(L1Pointer<uint8_t> pixel, uint32_t colour) const {
        const uint32_t value = pixel[SWAPS_RED_AND_BLUE ? COLOURS - 1 - colour : colour];
        return USES_TABLES ? l1_pointer<uint32_t>(tables)[colour * TABLE_ENTRIES + value] : value;
    }

    FORCE_INLINE void widen_row(L1Pointer<Wide> to) const {
        L1Pointer<uint8_t> from = l1_pointer<uint8_t>(bytes);
#pragma GCC unroll 8
        for (uint32_t x = 0; x < SOURCE_ROW_BYTES / COLOURS; ++x, from += COLOURS, to += COLOURS) {
            to[0] = widen(from, 0);
            to[1] = widen(from, 1);
            to[2] = widen(from, 2);
        }
    }

    const decltype(tensor<TENSORS, SOURCE>()) source = tensor<TENSORS, SOURCE>();
    const uint32_t tables = get_write_ptr(CB_SCRATCH);
    const uint32_t bytes = tables + TABLES_BYTES;
    uint32_t next;
    const uint32_t last;
};

// Stands in where the reader feeds all rows, and the feeder's buffers do not exist.
struct NoFeeder {
    NoFeeder(uint32_t /*first*/, uint32_t /*last*/) {}
    void feed_through(uint32_t /*row*/) {}
};

// Colours move one by one: half of a plane's pixels do not start on a word.
FORCE_INLINE void spread_plane(L1Pointer<uint16_t> from, L1Pointer<uint16_t> to, uint32_t count) {
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; ++i, from += COLOURS, to += PLANES * CHANNELS) {
        to[0] = from[0];
        to[1] = from[1];
        to[2] = from[2];
    }
}

// Takes the compute kernel's next row, and stores these columns of it from address `to` on.
FORCE_INLINE void store_row(Range columns, uint32_t to) {
    cb_wait_front(CB_PLANES, PLANES);
    const L1Pointer<uint16_t> planes = l1_pointer<uint16_t>(get_read_ptr(CB_PLANES));
    for (uint32_t x = columns.begin; x < std::min(columns.begin + PLANES, columns.end); ++x) {
        spread_plane(planes + x % PLANES * PAGE_ELEMENTS + x / PLANES * COLOURS,
                     l1_pointer<uint16_t>(to), divide_up(columns.end - x, PLANES));
        to += PIXEL_BYTES;
    }
    cb_pop_front(CB_PLANES, PLANES);
}

void store_pixels(Range pixels, uint32_t to) {
    const Range rows = {pixels.begin / WIDTH, divide_up(pixels.end, WIDTH)};
    std::conditional_t<FEEDS_ROWS, RowFeeder, NoFeeder> feeder(lower_source_row(rows.begin),
                                                               lower_source_row(rows.end - 1));
    for (uint32_t y = rows.begin; y < rows.end; ++y) {
        // The compute kernel cannot yield this row before it has both of its source rows.
        feeder.feed_through(lower_source_row(y));
        const uint32_t start = y * WIDTH;
        const Range columns = {std::max(pixels.begin, start) - start,
                               std::min(pixels.end - start, WIDTH)};
        store_row(columns, to);
        to += columns.size() * PIXEL_BYTES;
    }
}

} // namespace

void kernel_main() {
    const uint32_t core = core_number(GRID_WIDTH);
    const uint32_t first = core * SHARD_PIXELS;
    if (core >= CORES || first >= PIXELS)
        return;
    const uint32_t end = std::min(first + SHARD_PIXELS, PIXELS);
    const uint32_t shard = get_common_arg_val<uint32_t>(SHARD_ADDRESS_ARG);
    async_zero(shard, (end - first) * PIXEL_BYTES);
    noc_async_read_barrier(); // colours go on top of the zeros
    if (first < REAL_HEIGHT * WIDTH)
        store_pixels({first, std::min(end, REAL_HEIGHT * WIDTH)}, shard);
}
