/* The model's lifetime, and the way of each command to its handler. */
#include <stdlib.h>
#include <string.h>

#include "host/tensix/custom_sfpu.h"
#include "host/tensix/post.h"
#include "host/tensix/sfpu/sfpu.h"

enum { MATH_PACK_SEMAPHORE = 1 };

struct tensix *tensix_new(const struct tensix_setup *setup, uint8_t *l1, struct tensix_tile *dst) {
    struct tensix *tensix = aligned_alloc(_Alignof(struct tensix), sizeof *tensix);
    g_assert(tensix);
    memset(tensix, 0, sizeof *tensix);
    tensix->setup = *setup;
    tensix->mode = (struct maths_mode){.is_wormhole = setup->is_wormhole,
                                       .dst_32_bit = setup->dst_32_bit,
                                       .bfp8_pack_precise = setup->bfp8_pack_precise};
    tensix->section_tiles = DST_TILES / dst_sections(tensix) / (setup->dst_32_bit ? 2 : 1);
    tensix->l1 = l1;
    tensix->dst = dst;
    tensix->sfpu = sfpu_new(setup);
    tensix->custom = custom_new(setup);
    for (unsigned i = 0; i < TENSIX_SEMAPHORES; i++)
        tensix->registers.semaphores[i].maximum = 1;
    return tensix;
}

void tensix_free(struct tensix *tensix) {
    if (!tensix)
        return;
    for (unsigned trisc = 0; trisc < CRADLE_TRISCS; trisc++)
        g_free(tensix->queues[trisc].jobs);
    sfpu_free(tensix->sfpu);
    custom_free(tensix->custom);
    free(tensix);
}

static void post_sfpu_init(struct post *post) {
    struct math_thread *math = &post->tensix->math;
    if (post->trisc == CRADLE_MATH && !math->first_init_site)
        math->first_init_site = post->command->site;
    post_job(post, JOB_SFPU)->command = *post->command;
}

static void post_sfpu(struct post *post) {
    if (!section_check_use(post, sfpu_tiles(post->command).highest, 1))
        return;
    post_job(post, JOB_SFPU)->command = *post->command;
    if (post->trisc == CRADLE_MATH) {
        post->tensix->math.section_used = true;
        post->tensix->math.operation_site = post->command->site;
    }
}

/* One of them counts DST's committed sections. Kernels wait on it in place of tile_regs_wait(). */
static void post_semaphore(struct post *post) {
    uint32_t action = post->command->words[0], index = post->command->words[1];
    post->tensix->pack.follows_semaphore |=
        post->trisc == CRADLE_PACK && action == CRADLE_SEMAPHORE_WAIT_WHILE_ZERO;
    if (index >= TENSIX_SEMAPHORES || action > CRADLE_SEMAPHORE_WAIT_WHILE_FULL)
        FAULT(post, FAULT_TENSIX_NOT_MODELLED, 0, PROBLEM_COMMAND);
    else if (index != MATH_PACK_SEMAPHORE)
        post_job(post, JOB_SEMAPHORE)->command = *post->command;
    else if ((post->trisc == CRADLE_PACK && action == CRADLE_SEMAPHORE_WAIT_WHILE_ZERO) ||
             (post->trisc == CRADLE_MATH && action == CRADLE_SEMAPHORE_WAIT_WHILE_FULL))
        section_open(post);
    else
        FAULT(post, FAULT_TENSIX_NOT_MODELLED, 0, PROBLEM_DST_SEMAPHORE);
}

static void post_resize(struct post *post) {
    struct tensix *tensix = post->tensix;
    const uint32_t *words = post->command->words;
    uint32_t cb = words[0] % CRADLE_MAX_CBS;
    struct tensix_buffer *buffer = &tensix->setup.buffers[cb];
    buffer->address = words[1];
    buffer->bytes = words[2];
    buffer->page_bytes = words[3];
    struct buffer_end *ends = post->trisc == CRADLE_PACK ? tensix->pack.ends : tensix->unpack.ends;
    ends[cb].offset = words[4] - buffer->address;
}

enum { UNPACK = 1 << CRADLE_UNPACK, MATH = 1 << CRADLE_MATH, PACK = 1 << CRADLE_PACK };

static const struct {
    command_handler *handle;
    unsigned threads;
} HANDLERS[CRADLE_COMMANDS] = {
    [CRADLE_COMMAND_PUSH] = {post_push, PACK},
    [CRADLE_COMMAND_POP] = {post_pop, UNPACK},
    [CRADLE_COMMAND_RESIZE] = {post_resize, UNPACK | PACK},
    [CRADLE_COMMAND_SFPU_INIT] = {post_sfpu_init, MATH | PACK},
    [CRADLE_COMMAND_SFPU] = {post_sfpu, MATH | PACK},
    [CRADLE_COMMAND_WAIT] = {post_wait, UNPACK},
    [CRADLE_COMMAND_GRANT] = {post_grant, UNPACK},
    [CRADLE_COMMAND_SHARE] = {post_share, UNPACK},
    [CRADLE_COMMAND_SOURCE_FORMAT] = {post_source_format, UNPACK},
    [CRADLE_COMMAND_UNPACK_INIT] = {post_unpack_init, UNPACK},
    [CRADLE_COMMAND_UNPACK_UNINIT] = {post_unpack_uninit, UNPACK},
    [CRADLE_COMMAND_UNPACK] = {post_unpack, UNPACK},
    [CRADLE_COMMAND_MATH_START] = {post_math_start, MATH},
    [CRADLE_COMMAND_MATH_INIT] = {post_math_init, MATH},
    [CRADLE_COMMAND_ACQUIRE] = {post_acquire, MATH},
    [CRADLE_COMMAND_MATH] = {post_math, MATH},
    [CRADLE_COMMAND_COMMIT] = {post_commit, MATH},
    [CRADLE_COMMAND_RESERVE] = {post_reserve, PACK},
    [CRADLE_COMMAND_PACK_FORMAT] = {post_pack_format, PACK},
    [CRADLE_COMMAND_PACK_START] = {post_pack_start, PACK},
    [CRADLE_COMMAND_PACK_INIT] = {post_pack_init, PACK},
    [CRADLE_COMMAND_PACK_MASK] = {post_pack_mask, PACK},
    [CRADLE_COMMAND_PACK_RELU] = {post_pack_relu, PACK},
    [CRADLE_COMMAND_PACK_ACCUMULATE] = {post_pack_accumulate, PACK},
    [CRADLE_COMMAND_AWAIT_COMMIT] = {post_await_commit, PACK},
    [CRADLE_COMMAND_PACK] = {post_pack, PACK},
    [CRADLE_COMMAND_RELEASE] = {post_release, PACK},
    [CRADLE_COMMAND_PRINT] = {post_print, UNPACK | MATH | PACK},
    [CRADLE_COMMAND_SEMAPHORE] = {post_semaphore, UNPACK | MATH | PACK},
    [CRADLE_COMMAND_VECTOR] = {post_vector, UNPACK | MATH | PACK},
};

unsigned tensix_post(struct tensix *tensix, enum cradle_trisc trisc,
                     const struct cradle_command *command,
                     struct tensix_fault faults[FAULTS_PER_COMMAND]) {
    struct post post = {tensix, trisc, command, faults, 0};
    enum cradle_command_kind kind = post_kind(&post);
    if (kind < CRADLE_COMMANDS && HANDLERS[kind].threads >> trisc & 1)
        HANDLERS[kind].handle(&post);
    else
        FAULT(&post, FAULT_TENSIX_NOT_MODELLED, 0, PROBLEM_COMMAND);
    tensix->posted[trisc]++;
    return post.fault_count;
}

unsigned tensix_end_thread(struct tensix *tensix, enum cradle_trisc trisc,
                           struct tensix_fault faults[FAULTS_PER_COMMAND]) {
    struct post post = {tensix, trisc, &(struct cradle_command){0}, faults, 0};
    tensix->pack_ended |= trisc == CRADLE_PACK;
    section_check_end(&post);
    return post.fault_count;
}
