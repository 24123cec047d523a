/* The pack thread's commands: its format, layout and options, and where each tile goes. */
#include "host/tensix/post.h"

enum { TILE_ROWS = TILE_VALUES / FACE_SIDE };

void post_reserve(struct post *post) {
    buffer_claim(post, post->tensix->pack.ends);
}

void post_push(struct post *post) {
    struct pack_thread *thread = &post->tensix->pack;
    uint32_t cb = post->command->words[0], pages = post->command->words[1];
    buffer_advance(post, thread->ends, JOB_PUSH);
    if (cb >= CRADLE_MAX_CBS)
        return;
    struct packed_pages *packed = &thread->packed[cb];
    packed->replaced = pages < TRACKED_PAGES ? packed->replaced >> pages : 0;
    packed->accumulated = 0;
}

/* With an old buffer, upstream does nothing unless both exist and their formats differ. */
void post_pack_format(struct post *post) {
    const struct tensix *tensix = post->tensix;
    struct pack_thread *thread = &post->tensix->pack;
    const uint32_t *words = post->command->words;
    const struct tensix_buffer *new = buffer_at(tensix, words[0]),
                               *old = buffer_at(tensix, words[1]);
    bool skips = words[1] != CRADLE_NO_BUFFER && (!old || !new || old->format == new->format);
    if (!words[2] && !thread->format.site)
        return; /* the start-up is still to come, and sets it anew */
    format_set(post, &thread->format, UNIT_PACKER, words[0], skips);
    if (!skips && !tensix->mode.is_wormhole)
        thread->strides_site = post->command->site;
    if (words[2])
        thread->options = (struct pack_job){0};
}

void post_pack_start(struct post *post) {
    struct section *section = &post->tensix->pack.section;
    section->start_site = post->command->site;
    section->half = 0;
    if (section->open)
        post_job(post, JOB_AWAIT_COMMIT)->start_site = section->start_site;
}

void post_pack_init(struct post *post) {
    struct pack_thread *thread = &post->tensix->pack;
    const uint32_t *words = post->command->words;
    thread->init = post_init(post, 0);
    thread->strides_site = 0;
    thread->shape = buffer_shape(post->tensix, words[0], words[4]);
    if (thread->init.operation == CRADLE_ROWS)
        check_argument(post, ARGUMENT_NUM_ROWS, words[1], 1, TILE_ROWS);
    thread->count = CLAMP(words[1], 1, TILE_ROWS);
    thread->full_width = CLAMP(words[2], 1, UINT16_MAX);
    thread->narrow_width = MIN(words[3], TILE_SIDE);
    if (words[0] != thread->format.view.cb)
        format_check_init(post, &thread->format, UNIT_PACKER, words[0]);
}

void post_pack_mask(struct post *post) {
    struct pack_job *options = &post->tensix->pack.options;
    options->mask = post->command->words[0] & CRADLE_SCALAR;
    options->mask_site = post->command->words[1] ? post->command->site : 0;
}

void post_pack_relu(struct post *post) {
    struct pack_job *options = &post->tensix->pack.options;
    options->relu = post->command->words[0] & MATHS_RELU_MAX_THRESHOLD;
    options->relu_threshold = post->command->words[1];
}

void post_pack_accumulate(struct post *post) {
    struct pack_thread *thread = &post->tensix->pack;
    thread->options.accumulates = post->command->words[0] != 0;
    thread->accumulation_site = post->command->site;
}

/* A second wait finds the same section still committed. After a pack, it is meant for the next. */
void post_await_commit(struct post *post) {
    const struct pack_thread *thread = &post->tensix->pack;
    if (thread->section_packed)
        FAULT(post, FAULT_DST_ORDER, thread->section.site, CRADLE_COMMAND_AWAIT_COMMIT);
    section_open(post);
}

void post_release(struct post *post) {
    section_close(post);
    post->tensix->pack.section_packed = post->tensix->pack.follows_semaphore = false;
}

static bool overlaps_another(const struct tensix *tensix, uint32_t cb) {
    const struct tensix_buffer *buffers = tensix->setup.buffers;
    for (unsigned other = 0; other < CRADLE_MAX_CBS; other++) {
        if (other != cb && buffers[other].address < buffers[cb].address + buffers[cb].bytes &&
            buffers[cb].address < buffers[other].address + buffers[other].bytes)
            return true;
    }
    return false;
}

/*
 * Whether a page that has had no plain pack since its last push may yet hold a partial sum. A
 * kernel that never packs plainly has had its pages filled by another. One that pops the buffer
 * itself comes round to its own sums again.
 */
static bool may_hold_sum(const struct tensix *tensix, uint32_t cb, uint32_t page) {
    const struct tensix_buffer *buffer = &tensix->setup.buffers[cb];
    const struct packed_pages *packed = &tensix->pack.packed[cb];
    bool was_pushed = tensix->pack.ends[cb].moved + page >= buffer->bytes / buffer->page_bytes;
    return packed->untracked || !packed->ever_replaced ||
           (was_pushed && tensix->unpack.ends[cb].moved > 0) || overlaps_another(tensix, cb);
}

static void check_accumulation(struct post *post, uint32_t cb, uint32_t page) {
    struct tensix *tensix = post->tensix;
    struct packed_pages *packed = &tensix->pack.packed[cb];
    if (!(packed->replaced >> page & 1) && page < tensix->pack.ends[cb].claim &&
        !may_hold_sum(tensix, cb, page))
        FAULT(post, FAULT_STILL_ACCUMULATES, tensix->pack.accumulation_site, cb, page);
    else if (packed->accumulated >> page & 1 && is_first_advice(tensix, FAULT_PACK_OVERTAKES))
        FAULT(post, FAULT_PACK_OVERTAKES, packed->accumulated_site, cb, page);
    packed->accumulated |= UINT64_C(1) << page;
    packed->accumulated_site = post->command->site;
}

static void track_page(struct post *post, const struct tile_access *access) {
    struct tensix *tensix = post->tensix;
    uint32_t cb = access->view.cb;
    struct packed_pages *packed = &tensix->pack.packed[cb];
    uint32_t page = (uint32_t)access->offset / tensix->setup.buffers[cb].page_bytes;
    if (access->layout.stride || page >= TRACKED_PAGES ||
        !buffer_pointer_is_plain(tensix, &tensix->pack.ends[cb], access)) {
        packed->untracked = true;
    } else if (tensix->pack.options.accumulates) {
        check_accumulation(post, cb, page);
    } else {
        packed->replaced |= UINT64_C(1) << page;
        packed->ever_replaced = true;
    }
}

static void queue_pack(struct post *post, const struct tile_access *access, uint32_t dst,
                       unsigned first_row) {
    struct pack_thread *thread = &post->tensix->pack;
    struct pack_job pack = thread->options;
    pack.is_early = !thread->section.open;
    thread->section_packed |= !pack.is_early;
    if (!buffer_place_tile(post, &thread->ends[access->view.cb], access, &pack.tile))
        return;
    track_page(post, access);
    pack.narrow_width = access->layout.narrow_width;
    pack.first_row = first_row;
    pack.is_16_bit = post_operation(post) == CRADLE_FAST_TILIZE;
    struct job *job = post_job(post, JOB_PACK);
    pack.dst = job->section + dst;
    job->pack = pack;
}

/* Each tile's faces follow the last's, even where the pages are larger. */
static void pack_tiles(struct post *post, struct tile_access access, bool has_init) {
    const struct pack_thread *thread = &post->tensix->pack;
    uint32_t dst = post->command->words[3], count = has_init ? thread->count : 1;
    if (has_init)
        check_shape(post, &thread->init, access.layout.shape, thread->shape);
    if (!section_check_use(post, dst, count))
        return;
    for (unsigned i = 0; i < count; i++) {
        queue_pack(post, &access, dst + i, 0);
        access.offset += format_tile_bytes(access.layout.format, access.layout.shape);
    }
}

static void pack_untilized(struct post *post, struct tile_access access) {
    const struct pack_thread *thread = &post->tensix->pack;
    uint32_t dst = post->command->words[3], columns = block_columns(post_block(post));
    check_same(post, &thread->init, DIFFERS_IN_WIDTH, columns, thread->count);
    if (!section_check_use(post, dst, columns))
        return;
    unsigned bits = format_bits(access.view.format), width = thread->shape.width;
    unsigned kept = thread->narrow_width ? MIN(thread->narrow_width, width) : width;
    access.layout = (struct maths_layout){access.view.format, thread->shape,
                                          MAX(thread->full_width * kept * bits / CHAR_BIT, 1),
                                          thread->narrow_width ? kept : 0};
    access.offset += (int64_t)post->command->words[4] * width * bits / CHAR_BIT;
    for (unsigned i = 0; i < columns; i++) {
        queue_pack(post, &access, dst + i, 0);
        access.offset += kept * bits / CHAR_BIT;
    }
}

/* DST's rows go one after another, so each face is a narrow tile in rows. */
static void pack_rows(struct post *post, struct tile_access access) {
    uint32_t dst = post->command->words[3], rows = post->tensix->pack.count;
    if (!section_check_use(post, dst, 1))
        return;
    access.layout.stride = FACE_SIDE * format_bits(access.view.format) / CHAR_BIT;
    for (unsigned row = 0; row < rows; row += FACE_SIDE) {
        access.layout.shape = (struct tile){MIN(rows - row, FACE_SIDE), FACE_SIDE};
        queue_pack(post, &access, dst, row);
        access.offset += (int64_t)FACE_SIDE * access.layout.stride;
    }
}

/* Blackhole's reconfiguration goes back to the strides of plain packing. */
static void check_strides(struct post *post) {
    const struct pack_thread *thread = &post->tensix->pack;
    unsigned operation = thread->init.operation;
    bool has_own_strides =
        operation == CRADLE_FAST_TILIZE ||
        (operation == CRADLE_TILIZE && maths_kind(thread->format.view.format) != MATHS_INT8) ||
        (operation == CRADLE_UNTILIZE && maths_faces(thread->shape) > 2);
    if (thread->strides_site && has_own_strides)
        FAULT(post, FAULT_STRIDES_RESET, thread->strides_site, operation);
}

/*
 * Returns whether the layout is the one that the call needs. A tilize that is left on is reported
 * when the pack runs, as by then the unpacker has named the operation that it spoils.
 */
static bool check_layout(struct post *post) {
    const struct init *init = &post->tensix->pack.init;
    unsigned operation = post_operation(post);
    if (operation != CRADLE_COPY || init->operation == CRADLE_COPY || !init->operation)
        return check_init(post, init, init->operation == operation);
    const struct tensix_fault fault = {FAULT_MODE_LEFT_ON,
                                       {init->site, operation, init->operation}};
    if (init->operation == CRADLE_TILIZE) {
        struct job *job = post_job(post, JOB_FAULT_UNLESS_TILIZED);
        job->pack_fault =
            (struct pack_fault){init->site, (job->section + post->command->words[3]) % DST_TILES};
    } else if (init->operation == CRADLE_FAST_TILIZE) {
        post_job(post, JOB_FAULT)->fault = fault;
    } else {
        post_fault(post, fault);
    }
    return false;
}

void post_pack(struct post *post) {
    const struct tensix *tensix = post->tensix;
    const uint32_t *words = post->command->words;
    if (!format_check_use(post, &tensix->pack.format, UNIT_PACKER, words[0]))
        return;
    struct buffer_view view = buffer_view(tensix, UNIT_PACKER, words[0]);
    if (tensix->pack.options.accumulates && !maths_can_accumulate(view.format)) {
        format_problem(post, PROBLEM_ACCUMULATION, view);
        return;
    }
    const struct tile_access access = {
        .view = view,
        .pointer = words[1] * UNIT_BYTES,
        .offset = (int64_t)(int32_t)words[2] * UNIT_BYTES,
        .layout = {view.format, buffer_shape(tensix, words[0], 0), 0, 0}};
    bool has_init = tensix->pack.format.site && check_layout(post);
    if (has_init)
        check_strides(post);
    unsigned operation = post_operation(post);
    if (operation != CRADLE_UNTILIZE && operation != CRADLE_ROWS)
        pack_tiles(post, access, has_init);
    else if (has_init && operation == CRADLE_UNTILIZE)
        pack_untilized(post, access);
    else if (has_init)
        pack_rows(post, access);
}
