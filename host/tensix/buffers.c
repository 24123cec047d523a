/* What the unpack and pack threads share: buffers' formats, and which of their pages may be used.
 */
#include "host/tensix/post.h"

const struct tensix_buffer *buffer_at(const struct tensix *tensix, uint32_t cb) {
    if (cb >= CRADLE_MAX_CBS || tensix->setup.buffers[cb].page_bytes == 0)
        return NULL;
    return &tensix->setup.buffers[cb];
}

struct buffer_view buffer_view(const struct tensix *tensix, enum format_unit unit, uint32_t cb) {
    const struct tensix_buffer *buffer = buffer_at(tensix, cb);
    if (!buffer)
        return (struct buffer_view){unit, MIN(cb, UINT8_MAX), UINT8_MAX, false};
    bool to_dst = unit != UNIT_PACKER && buffer->format == FORMAT_FLOAT32 && buffer->unpacks_to_dst;
    return (struct buffer_view){unit, cb, buffer->format, to_dst};
}

struct tile buffer_shape(const struct tensix *tensix, uint32_t cb, uint32_t shape) {
    const struct tensix_buffer *buffer = buffer_at(tensix, cb);
    if (shape || !buffer)
        return (struct tile){shape >> CRADLE_HEIGHT_SHIFT, shape % (1U << CRADLE_HEIGHT_SHIFT)};
    return (struct tile){buffer->tile_height, buffer->tile_width};
}

bool buffer_goes_to_dst(const struct tensix *tensix, uint32_t cb) {
    struct buffer_view view = buffer_view(tensix, UNIT_SRC_A, cb);
    return view.to_dst || view.format == FORMAT_INT32 || view.format == FORMAT_UINT32;
}

bool format_problem(struct post *post, enum format_problem problem, struct buffer_view view) {
    FAULT(post, problem < PROBLEM_FORMAT ? FAULT_FORMAT_UNUSABLE : FAULT_TENSIX_NOT_MODELLED, 0,
          problem, view_word(view));
    return false;
}

void format_set(struct post *post, struct format_setting *setting, enum format_unit unit,
                uint32_t cb, bool skips) {
    uint32_t site = post->command->site;
    if (skips) {
        setting->skip_site = site;
        return;
    }
    if (!buffer_at(post->tensix, cb))
        FAULT(post, FAULT_FORMAT_OF_NO_CB, 0, cb);
    *setting = (struct format_setting){buffer_view(post->tensix, unit, cb), site, 0};
}

/* The hardware has one code for int32 and uint32. */
static bool formats_agree(struct buffer_view one, struct buffer_view other) {
    return one.format == other.format
               ? one.to_dst == other.to_dst
               : maths_kind(one.format) == MATHS_INT32 && maths_kind(other.format) == MATHS_INT32;
}

static void stale_format(struct post *post, enum fault fault, const struct format_setting *setting,
                         struct buffer_view wanted) {
    FAULT(post, fault, setting->site, view_word(wanted), view_word(setting->view),
          setting->skip_site);
}

void format_check_init(struct post *post, const struct format_setting *setting,
                       enum format_unit unit, uint32_t cb) {
    struct tensix *tensix = post->tensix;
    if (cb == CRADLE_NO_BUFFER)
        return;
    struct buffer_view view = buffer_view(tensix, unit, cb);
    if (!buffer_at(tensix, cb))
        FAULT(post, FAULT_INIT_OF_NO_CB, 0, cb);
    else if (setting->site && !formats_agree(view, setting->view) &&
             is_first_advice(tensix, FAULT_INIT_BEFORE_FORMAT))
        stale_format(post, FAULT_INIT_BEFORE_FORMAT, setting, view);
}

bool format_check_use(struct post *post, const struct format_setting *setting,
                      enum format_unit unit, uint32_t cb) {
    if (!buffer_at(post->tensix, cb)) {
        FAULT(post, FAULT_NO_SUCH_CB, cb);
        return false;
    }
    struct buffer_view view = buffer_view(post->tensix, unit, cb);
    if (check_started(post, setting->site) && !formats_agree(view, setting->view))
        stale_format(post, FAULT_STALE_FORMAT, setting, view);
    return maths_is_modelled(view.format) || format_problem(post, PROBLEM_FORMAT, view);
}

void buffer_claim(struct post *post, struct buffer_end *ends) {
    uint32_t cb = post->command->words[0], pages = post->command->words[1];
    if (buffer_at(post->tensix, cb) && pages >= ends[cb].claim) {
        ends[cb].claim = pages;
        ends[cb].claim_site = post->command->site;
    }
}

void buffer_advance(struct post *post, struct buffer_end *ends, enum job_kind kind) {
    uint32_t cb = post->command->words[0], pages = post->command->words[1];
    const struct tensix_buffer *buffer = buffer_at(post->tensix, cb);
    if (!buffer)
        return;
    struct buffer_end *end = &ends[cb];
    uint64_t offset = end->offset + (uint64_t)pages * buffer->page_bytes;
    end->offset = offset < buffer->bytes ? offset : offset - buffer->bytes;
    end->claim -= MIN(pages, end->claim);
    end->granted -= MIN(pages, end->granted);
    end->moved += pages;
    post_job(post, kind)->command = *post->command;
}

bool buffer_pointer_is_plain(const struct tensix *tensix, const struct buffer_end *end,
                             const struct tile_access *access) {
    return access->pointer == tensix->setup.buffers[access->view.cb].address + end->offset;
}

static bool is_within(int64_t start, int64_t length, int64_t first, int64_t room) {
    return start >= first && start + length <= first + room;
}

static bool points_inside(const struct tensix *tensix, const struct tile_access *access) {
    const struct tensix_buffer *buffer = &tensix->setup.buffers[access->view.cb];
    return is_within(access->pointer, 1, buffer->address, buffer->bytes);
}

/* From the pointer: the last that it touches if it is in rows, and else the tile's index. */
static uint32_t page_reached(const struct post *post, const struct tile_access *access,
                             int64_t bytes) {
    int64_t offset = access->offset + (access->layout.stride ? bytes - 1 : 0);
    return offset / (int64_t)post->tensix->setup.buffers[access->view.cb].page_bytes;
}

static bool has_tiles(const struct tensix_buffer *buffer) {
    const struct tile shape = {buffer->tile_height, buffer->tile_width};
    return buffer->page_bytes >= format_tile_bytes(buffer->format, shape);
}

/* A page past the claim is safe all the same, if it came in one push with the last one claimed. */
static bool check_claim(struct post *post, const struct buffer_end *end,
                        const struct tile_access *access, int64_t bytes) {
    struct tensix *tensix = post->tensix;
    const struct tensix_buffer *buffer = &tensix->setup.buffers[access->view.cb];
    int64_t reach = access->offset + (has_tiles(buffer) ? bytes : 1);
    if (end->claim == 0 || reach <= (int64_t)end->claim * buffer->page_bytes ||
        !buffer_pointer_is_plain(tensix, end, access))
        return true;
    bool is_safe = reach <= (int64_t)end->granted * buffer->page_bytes;
    if (!is_safe || is_first_advice(tensix, FAULT_TILE_AHEAD_OF_WAIT))
        FAULT(post, is_safe ? FAULT_TILE_AHEAD_OF_WAIT : FAULT_TILE_PAST_CLAIM, end->claim_site,
              view_word(access->view), page_reached(post, access, bytes), end->claim);
    return is_safe;
}

/* A TRISC rounds a page's size down to its unit, so it finds no page but the first. */
static bool misses_page(const struct tensix *tensix, const struct buffer_end *end,
                        const struct tile_access *access) {
    return tensix->setup.buffers[access->view.cb].page_bytes % UNIT_BYTES != 0 &&
           ((access->offset != 0 && !access->layout.stride) ||
            (end->moved > 0 && !buffer_pointer_is_plain(tensix, end, access)));
}

/*
 * A thread that has claimed nothing is left to the sanitizer, as sharded and in-place kernels do
 * that on purpose. So is one that has moved its pointer. A buffer whose pages are not tiles may be
 * too short for a whole one, of which the kernel wants a part: then only the start counts.
 */
static bool check_pages(struct post *post, const struct buffer_end *end,
                        const struct tile_access *access, int64_t bytes) {
    const struct tensix_buffer *buffer = &post->tensix->setup.buffers[access->view.cb];
    int64_t length = has_tiles(buffer) || access->view.unit == UNIT_PACKER ? bytes : 1;
    if (misses_page(post->tensix, end, access))
        FAULT(post, FAULT_ODD_PAGES, 0, view_word(access->view), buffer->page_bytes);
    else if (points_inside(post->tensix, access) &&
             !is_within(access->pointer + access->offset, length, buffer->address, buffer->bytes))
        FAULT(post, FAULT_TILE_PAST_BUFFER, 0, view_word(access->view),
              page_reached(post, access, bytes));
    else
        return check_claim(post, end, access, bytes);
    return false;
}

bool buffer_place_tile(struct post *post, const struct buffer_end *end,
                       const struct tile_access *access, struct l1_tile *tile) {
    const struct maths_layout *layout = &access->layout;
    if (!tile_shape_exists(layout->shape))
        return format_problem(post, PROBLEM_NO_SHAPE, access->view);
    if (layout->stride && format_is_block(layout->format))
        return format_problem(post, PROBLEM_NO_ROWS, access->view);
    struct maths_span span = maths_span(*layout);
    int64_t address = access->pointer + access->offset;
    int64_t bytes = (int64_t)(span.rows - 1) * span.stride + span.bytes;
    bool is_misplaced = !check_pages(post, end, access, bytes);
    if (!is_within(address, bytes, 0, post->tensix->setup.l1_bytes)) {
        if (!is_misplaced)
            FAULT(post, FAULT_TILE_PAST_L1, 0, view_word(access->view), access->pointer);
        return false;
    }
    *tile = (struct l1_tile){address,
                             layout->stride,
                             access->view.cb,
                             layout->format,
                             layout->shape.height,
                             layout->shape.width,
                             is_misplaced,
                             !points_inside(post->tensix, access)};
    return true;
}
