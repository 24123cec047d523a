/* The maths thread's commands: its start-up, its init, and the tiles that each operation writes. */
#include "abi/sfpu.h"
#include "host/tensix/post.h"

enum { MOST_PHASES = 4 };

/*
 * Kernels do call a full init inside a section. That is harmless while the section is empty, or is
 * in the first half, to which the init goes back.
 */
void post_math_start(struct post *post) {
    struct tensix *tensix = post->tensix;
    struct math_thread *thread = &tensix->math;
    struct section *section = &thread->section;
    if (section->open && thread->section_used && section->half != 0)
        FAULT(post, FAULT_DST_MOVED, section->site);
    else if (!section->start_site && thread->first_init_site && post->command->words[0])
        FAULT(post, FAULT_LATE_START_UP, thread->first_init_site);
    else if (thread->operation_site && is_first_advice(tensix, FAULT_REPEATED_START_UP))
        FAULT(post, FAULT_REPEATED_START_UP, thread->operation_site);
    section->start_site = post->command->site;
    section->half = 0;
    post_job(post, JOB_START);
}

/* A tile that goes straight to DST is transposed there, and any other by the unpacker. */
static unsigned operation_run(const struct post *post, uint32_t cb) {
    unsigned operation = post_operation(post);
    if (operation != CRADLE_TRANSPOSE)
        return operation;
    return buffer_goes_to_dst(post->tensix, cb) ? CRADLE_TRANSPOSE_DST : CRADLE_COPY;
}

/* These two record instructions over some of those that the SFPU replays. */
static void tell_sfpu(struct post *post, unsigned operation) {
    if (operation != CRADLE_MATMUL && operation != CRADLE_TRANSPOSE_DST)
        return;
    uint32_t function = operation == CRADLE_MATMUL ? CRADLE_SFPU_MATMUL : CRADLE_SFPU_TRANSPOSE_DST;
    post_job(post, JOB_SFPU)->command = (struct cradle_command){
        .op = CRADLE_COMMAND_SFPU_INIT | function << CRADLE_SFPU_FUNCTION_SHIFT,
        .site = post->command->site};
}

void post_math_init(struct post *post) {
    struct math_thread *thread = &post->tensix->math;
    const uint32_t *words = post->command->words;
    thread->init = post_init(post, words[2]);
    thread->init.operation = operation_run(post, words[0]);
    tell_sfpu(post, thread->init.operation);
    thread->phases = CLAMP(words[1], 1, MOST_PHASES);
    if (!thread->first_init_site)
        thread->first_init_site = post->command->site;
}

void post_acquire(struct post *post) {
    const struct section *section = &post->tensix->math.section;
    if (section->open)
        FAULT(post, FAULT_DST_ORDER, section->site, CRADLE_COMMAND_ACQUIRE);
    section_open(post);
}

void post_commit(struct post *post) {
    section_close(post);
    post->tensix->math.section_used = false;
}

/* Returns whether the init is the operation's, so that its settings hold. */
static bool check_operation(struct post *post) {
    const struct math_thread *thread = &post->tensix->math;
    uint32_t cb = post->command->words[1];
    unsigned operation = operation_run(post, cb);
    if (operation == CRADLE_COPY && buffer_goes_to_dst(post->tensix, cb))
        return false; /* the unpacker does it all */
    return thread->section.start_site &&
           check_init(post, &thread->init, thread->init.operation == operation) &&
           (operation != CRADLE_MATMUL || check_matmul_block(post, &thread->init));
}

/* A tile of 32-bit integers takes as much of DST as ever, though the kernel's DST has 16 bits. */
static void check_whole_words(struct post *post) {
    const struct tensix *tensix = post->tensix;
    uint32_t index = post->command->words[0], tiles = tensix->section_tiles / 2;
    if (!tensix->mode.dst_32_bit && index >= tiles &&
        buffer_goes_to_dst(tensix, post->command->words[1]))
        FAULT(post, FAULT_DST_INDEX, 0, index, tiles, true);
}

/* A matmul's tiles come in the order of their unpacks. */
static unsigned tile_of_block(uint32_t block, unsigned step) {
    unsigned rows = block_rows(block);
    return block_keeps_left(block) ? step : step % rows * block_columns(block) + step / rows;
}

void post_math(struct post *post) {
    struct tensix *tensix = post->tensix;
    struct math_thread *thread = &tensix->math;
    const uint32_t *words = post->command->words;
    unsigned operation = post_operation(post);
    if (operation == CRADLE_MATMUL && !check_matmul_sides(post))
        return;
    uint32_t block = operation == CRADLE_MATMUL ? post_block(post) : 0;
    unsigned tiles = operation == CRADLE_MATMUL ? block_columns(block) * block_rows(block) : 1;
    bool fits = section_check_use(post, words[0], tiles);
    if (fits)
        check_whole_words(post);
    bool has_init = check_operation(post);
    for (unsigned i = 0; i < MIN(tiles, DST_TILES); i++) {
        struct job *job = post_job(post, JOB_MATH);
        job->math = (struct math_job){
            .operation = operation,
            .flags = words[2] | (has_init ? thread->init.flags : 0),
            .phases = has_init ? thread->phases : MOST_PHASES,
            .dst = fits ? job->section + words[0] + tile_of_block(block, i) : DST_TILES};
    }
    thread->section_used = true;
    thread->operation_site = post->command->site;
}
