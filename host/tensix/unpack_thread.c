/* The unpack thread's commands: its formats, its init and mode, and where each operand lies. */
#include "host/tensix/post.h"

void post_wait(struct post *post) {
    buffer_claim(post, post->tensix->unpack.ends);
}

void post_grant(struct post *post) {
    const uint32_t *words = post->command->words;
    if (!buffer_at(post->tensix, words[0]))
        return;
    struct buffer_end *end = &post->tensix->unpack.ends[words[0]];
    end->granted = MAX(end->granted, words[1]);
}

void post_share(struct post *post) {
    post->tensix->unpack.shares_pages = true;
}

void post_pop(struct post *post) {
    buffer_advance(post, post->tensix->unpack.ends, JOB_POP);
}

static bool has_two_operands(unsigned operation) {
    enum cradle_family family = family_of(operation);
    return (family == CRADLE_ELTWISE && !reuse_of(operation)) || family == CRADLE_MATMUL ||
           is_reduction(operation) || family == CRADLE_TILIZE_PAIR;
}

static bool only_moves(unsigned operation) {
    enum cradle_family family = family_of(operation);
    return family == CRADLE_COPY || family == CRADLE_TRANSPOSE || family == CRADLE_TILIZE;
}

/* The register of the buffer that is named first. A second buffer goes to the other. */
static enum format_unit first_source(unsigned operation, bool to_dst) {
    bool is_broadcast = family_of(operation) == CRADLE_COPY && along_of(operation) && !to_dst;
    return is_broadcast || family_of(operation) == CRADLE_MATMUL ||
                   reuse_of(operation) == CRADLE_DST_TO_SRC_A
               ? UNIT_SRC_B
               : UNIT_SRC_A;
}

static enum format_unit other_source(enum format_unit unit) {
    return unit == UNIT_SRC_A ? UNIT_SRC_B : UNIT_SRC_A;
}

void post_unpack_init(struct post *post) {
    struct tensix *tensix = post->tensix;
    struct unpack_thread *thread = &tensix->unpack;
    const uint32_t *words = post->command->words;
    thread->init = post_init(post, words[2]);
    unsigned operation = thread->init.operation;
    /* Each mode has registers of its own, which another's init leaves as they are. */
    if (is_by_rows(operation) && (!thread->mode.operation || thread->mode.operation == operation))
        source_enter_mode(post);
    thread->init_to_dst = only_moves(operation) && buffer_goes_to_dst(tensix, words[0]);
    enum format_unit first = first_source(operation, thread->init_to_dst);
    enum format_unit second = other_source(first);
    thread->shapes[first] = buffer_shape(tensix, words[0], words[3]);
    /* Only a matmul's init looks at the shapes of both. */
    thread->shapes[second] = buffer_shape(
        tensix, family_of(operation) == CRADLE_MATMUL ? words[1] : CRADLE_NO_BUFFER, 0);
    format_check_init(post, &thread->formats[first], first, words[0]);
    format_check_init(post, &thread->formats[second], second, words[1]);
}

/* What follows needs an init, even if it is the same again. */
void post_unpack_uninit(struct post *post) {
    struct unpack_thread *thread = &post->tensix->unpack;
    thread->mode = (struct init){0};
    if (is_by_rows(thread->init.operation))
        thread->init = (struct init){.site = post->command->site};
}

static bool init_suits(const struct init *init, unsigned operation) {
    const uint32_t both = CRADLE_SWAP_FACES | CRADLE_TRANSPOSE_FACES;
    if (is_reduction(operation))
        return is_reduction(init->operation) && along_of(init->operation) == along_of(operation);
    if (operation == CRADLE_TRANSPOSE && init->operation == CRADLE_COPY)
        return (init->flags & both) == both;
    return init->operation == operation;
}

/* Returns whether the init is the operation's, so that its settings hold. */
static bool check_operation(struct post *post) {
    const struct unpack_thread *thread = &post->tensix->unpack;
    unsigned operation = post_operation(post);
    if (!check_started(post, thread->formats[UNIT_SRC_A].site))
        return false;
    if (thread->mode.operation && thread->mode.operation != operation)
        FAULT(post, FAULT_MODE_LEFT_ON, thread->mode.site, operation, thread->mode.operation);
    return check_init(post, &thread->init, init_suits(&thread->init, operation));
}

/* An unpack, decoded. `first` and `second` are the sources of the buffers, in the order named. */
struct request {
    struct post *post;
    bool has_init;
    unsigned depth;
    enum format_unit first, second;
    struct tile_access accesses[CRADLE_SOURCES];
    struct unpack_job job;
};

/* `words` are the operand's pointer and offset. */
static void add_operand(struct request *request, enum format_unit unit, uint32_t cb,
                        const uint32_t words[2]) {
    struct tensix *tensix = request->post->tensix;
    const struct unpack_thread *thread = &tensix->unpack;
    if (!format_check_use(request->post, &thread->formats[unit], unit, cb)) {
        request->job.broken = true;
        return;
    }
    struct buffer_view view = buffer_view(tensix, unit, cb);
    struct tile shape = buffer_shape(tensix, cb, 0);
    if (request->has_init && request->job.operation == CRADLE_TILIZE_PAIR && unit == UNIT_SRC_A)
        shape = thread->shapes[unit];
    else if (request->has_init)
        check_shape(request->post, &thread->init, shape, thread->shapes[unit]);
    request->accesses[unit] =
        (struct tile_access){.view = view,
                             .pointer = words[0] * UNIT_BYTES,
                             .offset = (int64_t)(int32_t)words[1] * UNIT_BYTES,
                             .layout = {view.format, shape, 0, 0}};
    request->job.loads |= 1U << unit;
}

static bool check_operand_kind(struct request *request, enum format_unit unit) {
    const struct buffer_view view = request->accesses[unit].view;
    unsigned operation = request->job.operation;
    enum maths_kind kind = maths_kind(view.format);
    if (view.to_dst && request->job.to_dst && !request->post->tensix->mode.dst_32_bit)
        return format_problem(request->post, PROBLEM_NEEDS_32_BITS, view);
    if (only_moves(operation))
        return true;
    if (view.to_dst || kind == MATHS_INT32 ||
        (kind == MATHS_UINT16 && operation != CRADLE_UNTILIZE))
        return format_problem(request->post, PROBLEM_ONLY_MOVED, view);
    bool takes_integers = operation == CRADLE_UNTILIZE || operation == CRADLE_MATMUL ||
                          (family_of(operation) == CRADLE_ELTWISE && !reuse_of(operation));
    return kind == MATHS_FLOAT || takes_integers ||
           format_problem(request->post, PROBLEM_INTEGER_OPERATION, view);
}

static bool check_kinds(struct request *request) {
    if (!check_operand_kind(request, request->first))
        return false;
    if (!has_two_operands(request->job.operation))
        return true;
    const struct buffer_view second = request->accesses[request->second].view;
    return check_operand_kind(request, request->second) &&
           (maths_kind(request->accesses[request->first].view.format) ==
                maths_kind(second.format) ||
            format_problem(request->post, PROBLEM_MIXED, second));
}

/* Most operations go a face at a time, each through a bank. */
static unsigned banks_filled(const struct request *request) {
    unsigned operation = request->job.operation;
    if (request->job.to_dst)
        return SOURCE_BANKS + 1;
    if (operation == CRADLE_MATMUL ||
        (operation == CRADLE_TILIZE && !request->post->tensix->mode.is_wormhole))
        return 1;
    return maths_faces(request->accesses[request->first].layout.shape);
}

/* Queues the sources that are loaded, `pages` on from where the command has each. */
static void queue_unpack(struct request *request, const uint32_t pages[CRADLE_SOURCES]) {
    struct tensix *tensix = request->post->tensix;
    struct unpack_job job = request->job;
    for (unsigned unit = 0; unit < CRADLE_SOURCES && !job.broken; unit++) {
        if (!(job.loads >> unit & 1))
            continue;
        struct tile_access access = request->accesses[unit];
        access.offset += (int64_t)pages[unit] * tensix->setup.buffers[access.view.cb].page_bytes;
        job.broken = !buffer_place_tile(request->post, &tensix->unpack.ends[access.view.cb],
                                        &access, &job.tiles[unit]);
    }
    request->job.broken = job.broken;
    post_job(request->post, JOB_UNPACK)->unpack = job;
}

static void queue_matmul(struct request *request) {
    struct post *post = request->post;
    const struct init *init = &post->tensix->unpack.init;
    uint32_t block = post_block(post), columns = block_columns(block), rows = block_rows(block);
    bool keeps_left = block_keeps_left(block);
    if (!check_matmul_sides(post))
        return;
    if (request->has_init && check_matmul_block(post, init) && !keeps_left)
        check_same(post, init, DIFFERS_IN_DEPTH, request->depth, init->flags >> CRADLE_DEPTH_SHIFT);
    unsigned kept = 1U << (keeps_left ? UNIT_SRC_B : UNIT_SRC_A), both = request->job.loads;
    unsigned line = MAX(columns, rows);
    for (unsigned i = 0; i < MIN(columns * rows, DST_TILES); i++) {
        unsigned row = keeps_left ? i / line : i % line, column = keeps_left ? i % line : i / line;
        request->job.keeps = i % line ? kept : 0;
        request->job.loads = both & ~request->job.keeps;
        queue_unpack(request, (uint32_t[]){[UNIT_SRC_A] = column, row * request->depth});
    }
}

/* The rows are as long as the init said, whatever part of them the call takes. */
static void lay_out_rows(struct request *request) {
    const struct init *init = &request->post->tensix->unpack.init;
    struct tile_access *access = &request->accesses[UNIT_SRC_A];
    uint32_t width = request->has_init ? init->flags >> CRADLE_DEPTH_SHIFT : request->depth;
    if (request->depth > width || request->job.operation == CRADLE_FAST_TILIZE)
        check_same(request->post, init, DIFFERS_IN_WIDTH, request->depth, width);
    uint32_t row_bytes = access->layout.shape.width * format_bits(access->view.format) / CHAR_BIT;
    access->offset = (int64_t)request->post->command->words[2] * row_bytes;
    access->layout.stride = MAX(width, 1) * row_bytes;
}

/* Each part has rows of every tile, so it is the last tile that must be there. */
static void lay_out_untilize(struct request *request) {
    struct tile_access *access = &request->accesses[UNIT_SRC_A];
    struct unpack_job *job = &request->job;
    job->width = MAX(request->depth, 1);
    job->row = request->post->command->words[2] % job->width;
    job->page_bytes = request->post->tensix->setup.buffers[access->view.cb].page_bytes;
    access->offset = (int64_t)(job->width - 1) * job->page_bytes;
}

static void choose_row(struct request *request) {
    unsigned height = request->accesses[UNIT_SRC_B].layout.shape.height;
    if (request->depth > 0 && height > 0 &&
        check_argument(request->post, ARGUMENT_BROADCAST_ROW, request->depth, 0, height - 1))
        request->job.row = request->depth;
}

static void add_operands(struct request *request) {
    struct post *post = request->post;
    const struct unpack_thread *thread = &post->tensix->unpack;
    const uint32_t *words = post->command->words;
    uint32_t cb = words[0] & CRADLE_FIELD_MASK;
    unsigned operation = request->job.operation;
    request->job.to_dst = only_moves(operation) && buffer_goes_to_dst(post->tensix, cb);
    request->first = first_source(operation, request->job.to_dst);
    request->second = other_source(request->first);
    add_operand(request, request->first, cb, &words[1]);
    if (has_two_operands(operation))
        add_operand(request, request->second,
                    words[0] >> CRADLE_SECOND_BUFFER_SHIFT & CRADLE_FIELD_MASK, &words[3]);
    /* Wormhole's fast tilize sends half of the rows through SrcB. */
    if (operation == CRADLE_FAST_TILIZE && post->tensix->mode.is_wormhole && request->depth > 1)
        format_check_use(post, &thread->formats[UNIT_SRC_B], UNIT_SRC_B, cb);
    if (request->has_init)
        check_same(post, &thread->init, DIFFERS_IN_PATH, request->job.to_dst, thread->init_to_dst);
}

void post_unpack(struct post *post) {
    const struct tensix *tensix = post->tensix;
    unsigned operation = post_operation(post);
    if (operation == CRADLE_TRANSPOSE_DST) {
        post_job(post, JOB_UNPACK)->unpack =
            (struct unpack_job){.operation = operation, .banks = 1};
        return;
    }
    struct request request = {.post = post,
                              .has_init = check_operation(post),
                              .depth = post->command->words[0] >> CRADLE_DEPTH_SHIFT,
                              .job.operation = operation};
    add_operands(&request);
    struct unpack_job *job = &request.job;
    job->broken = job->broken || !check_kinds(&request);
    for (unsigned unit = 0; unit < CRADLE_SOURCES && post->fault_count == 0; unit++) {
        if (job->loads >> unit & 1)
            source_check_use(post, request.accesses[unit].view, job->to_dst);
    }
    job->banks = banks_filled(&request);
    job->follows_maths = tensix->unpack.shares_pages && job->banks > SOURCE_BANKS;
    job->flags = request.has_init ? tensix->unpack.init.flags : 0;
    if (operation == CRADLE_TILIZE_PAIR)
        job->flags |= block_columns(post_block(post)) & CRADLE_RELOAD_SRC_B;
    for (unsigned unit = 0; unit < CRADLE_SOURCES; unit++)
        job->formats[unit] = tensix->unpack.formats[unit].view.format;
    if (family_of(operation) == CRADLE_ELTWISE)
        choose_row(&request);
    else if (operation == CRADLE_UNTILIZE && !job->broken)
        lay_out_untilize(&request);
    else if (is_by_rows(operation) && !job->broken)
        lay_out_rows(&request);
    if (operation == CRADLE_MATMUL)
        queue_matmul(&request);
    else
        queue_unpack(&request, (uint32_t[CRADLE_SOURCES]){0});
}
