// Turns tiled attention values into maps whose every page holds two neighbouring pixels, so that a
// bilinear sample needs two reads and not four. A pixel is one head's 32 bfloat16 channels: a row
// of a tile.
//
//   values  tiles      [batch][view, y, x][head, channel]
//   pairs   row-major  [batch][head][view][y][WIDTH + 1][2 pixels]
//
// Think of the output's pixels as one stream, with a zero pixel before each line and at the end:
//
//   0 a b c 0 d e f 0     gives the pages     0a ab bc c0 0d de ef f0
//
// Page p is entries p and p + 1. So each pixel is read once, and the writes overlap in L1.
//
// Both RISCs of a core run this kernel, and each takes half of the core's pages.
// Tensors: values, pairs.
#include "common/tensors.h"
#include "common/tile.h"
#include "common/work.h"

namespace {

constexpr uint32_t SLOT = get_compile_time_arg_val(0); // which of the two RISCs this is
constexpr uint32_t CB_SCRATCH = get_compile_time_arg_val(1);
constexpr uint32_t HEIGHT = get_compile_time_arg_val(2);
constexpr uint32_t WIDTH = get_compile_time_arg_val(3);
constexpr uint32_t VIEWS = get_compile_time_arg_val(4);
constexpr uint32_t HEADS = get_compile_time_arg_val(5);
constexpr uint32_t PAGES = get_compile_time_arg_val(6);
constexpr uint32_t CORES = get_compile_time_arg_val(7);
constexpr uint32_t GRID_WIDTH = get_compile_time_arg_val(8);
constexpr uint32_t SCRATCH_PAGES = get_compile_time_arg_val(9);
constexpr uint32_t TILES_PER_BATCH = get_compile_time_arg_val(10);
constexpr uint32_t TENSORS = 11;
enum : uint32_t { VALUES, PAIRS };

using Tile = Bfloat16Tile;
constexpr uint32_t SLOTS = 2;
constexpr uint32_t HALF_PIXEL_BYTES = Tile::FACE_ROW_BYTES;
constexpr uint32_t PIXEL_BYTES = 2 * HALF_PIXEL_BYTES;
constexpr uint32_t PAGE_BYTES = 2 * PIXEL_BYTES;
constexpr uint32_t LINES_PER_HEAD = VIEWS * HEIGHT;
constexpr uint32_t PAGES_AT_ONCE = 2 * SCRATCH_PAGES - 1; // n pages take n + 1 entries

static_assert(SLOT < SLOTS && SCRATCH_PAGES > 0);
static_assert(TILES_PER_BATCH == divide_up(LINES_PER_HEAD * WIDTH, TILE_SIDE) * HEADS);
static_assert(!tensor_args<TENSORS, VALUES>().is_dram || DRAM_ALIGNMENT <= HALF_PIXEL_BYTES,
              "this chip cannot read half a pixel from DRAM: put the values in L1");

// A position in the stream. Only the constructor divides.
class Stream {
public:
    explicit Stream(uint32_t entry) : column(entry % (WIDTH + 1)) {
        const uint32_t line = entry / (WIDTH + 1);
        const uint32_t head_of_all = line / LINES_PER_HEAD;
        row = line % LINES_PER_HEAD * WIDTH + (column == 0 ? 0 : column - 1);
        head = head_of_all % HEADS;
        batch_tile = head_of_all / HEADS * TILES_PER_BATCH;
    }

    template <typename Tensor>
    FORCE_INLINE void start_reading(const Tensor &values, uint32_t to) const {
        if (column == 0) {
            noc_async_read_one_packet(get_noc_addr(MEM_ZEROS_BASE), to, PIXEL_BYTES);
            return;
        }
        const uint32_t tile = batch_tile + row / TILE_SIDE * HEADS + head;
        const uint64_t left = values.get_noc_addr(tile, Tile::row_offset(row % TILE_SIDE));
        noc_async_read_one_packet(left, to, HALF_PIXEL_BYTES);
        noc_async_read_one_packet(left + Tile::FACE_BYTES, to + HALF_PIXEL_BYTES, HALF_PIXEL_BYTES);
    }

    FORCE_INLINE void advance() {
        if (column != 0)
            ++row;
        if (++column > WIDTH)
            start_line();
    }

private:
    FORCE_INLINE void start_line() {
        column = 0;
        if (row < LINES_PER_HEAD * WIDTH)
            return;
        row = 0;
        if (++head < HEADS)
            return;
        head = 0;
        batch_tile += TILES_PER_BATCH;
    }

    uint32_t column;     // 0 is the zero pixel
    uint32_t row;        // of this pixel in `values`, or of the next one after a zero pixel
    uint32_t head;       // which is also the column of tiles
    uint32_t batch_tile; // the batch's first
};

void write_pairs(Range pages) {
    const auto values = tensor<TENSORS, VALUES>();
    const auto pairs = tensor<TENSORS, PAIRS>();
    const uint32_t scratch = get_write_ptr(CB_SCRATCH);
    Stream stream(pages.begin);
    for (uint32_t page = pages.begin; page < pages.end;) {
        const uint32_t last = scratch + std::min(pages.end - page, PAGES_AT_ONCE) * PIXEL_BYTES;
        for (uint32_t entry = scratch; entry < last; entry += PIXEL_BYTES) {
            stream.start_reading(values, entry);
            stream.advance();
        }
        stream.start_reading(values, last); // which is also the first of the next round
        noc_async_read_barrier();
        for (uint32_t entry = scratch; entry < last; entry += PIXEL_BYTES)
            noc_async_write_one_packet(entry, pairs.get_noc_addr(page++), PAGE_BYTES);
        noc_async_writes_flushed(); // the scratch buffer may be filled again
    }
}

} // namespace

void kernel_main() {
    const uint32_t core = core_number(GRID_WIDTH);
    if (core >= CORES)
        return;
    write_pairs(Range{0, PAGES}.part(core, CORES).part(SLOT, SLOTS));
    noc_async_write_barrier();
}
