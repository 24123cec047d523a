/* Adding a command's faults and jobs, and the rules about inits that the threads share. */
#include "host/tensix/post.h"

enum { FIRST_QUEUE_ROOM = 64 };

/* A block's tiles would repeat a fault. */
void post_fault(struct post *post, struct tensix_fault fault) {
    for (unsigned i = 0; i < post->fault_count; i++) {
        if (post->faults[i].fault == fault.fault)
            return;
    }
    if (post->fault_count < FAULTS_PER_COMMAND)
        post->faults[post->fault_count++] = fault;
}

static void grow(struct queue *queue) {
    uint32_t room = MAX(2 * queue->room, FIRST_QUEUE_ROOM);
    struct job *jobs = g_new(struct job, room);
    for (uint32_t i = queue->done; i != queue->added; i++)
        jobs[i & (room - 1)] = queue->jobs[i & (queue->room - 1)];
    g_free(queue->jobs);
    queue->jobs = jobs;
    queue->room = room;
}

struct job *post_job(struct post *post, enum job_kind kind) {
    struct tensix *tensix = post->tensix;
    struct queue *queue = &tensix->queues[post->trisc];
    if (queue_length(queue) == queue->room)
        grow(queue);
    struct job *job = &queue->jobs[queue->added++ & (queue->room - 1)];
    unsigned half =
        post->trisc == CRADLE_PACK ? tensix->pack.section.half : tensix->math.section.half;
    job->site = post->command->site;
    job->serial = tensix->posted[post->trisc];
    job->kind = kind;
    job->section = half * tensix->section_tiles;
    return job;
}

bool check_started(struct post *post, uint32_t start_site) {
    if (!start_site)
        FAULT(post, FAULT_NO_START_UP, 0, post_kind(post));
    return start_site != 0;
}

bool check_argument(struct post *post, enum compute_argument argument, uint32_t value,
                    uint32_t least, uint32_t most) {
    bool is_in_range = value >= least && value <= most;
    if (!is_in_range)
        FAULT(post, FAULT_COMPUTE_ARGUMENT, argument, value, least, most);
    return is_in_range;
}

bool check_init(struct post *post, const struct init *init, bool matches) {
    if (!matches)
        FAULT(post, FAULT_WRONG_INIT, init->site, post_operation(post), init->operation);
    return matches;
}

bool check_same(struct post *post, const struct init *init, enum init_difference difference,
                uint32_t of_call, uint32_t of_init) {
    if (of_call != of_init)
        FAULT(post, FAULT_INIT_DIFFERS, init->site, difference, of_call, of_init);
    return of_call == of_init;
}

bool check_shape(struct post *post, const struct init *init, struct tile of_call,
                 struct tile of_init) {
    return of_init.height == 0 ||
           check_same(post, init, DIFFERS_IN_SHAPE, shape_word(of_call), shape_word(of_init));
}

bool check_matmul_sides(struct post *post) {
    uint32_t block = post_block(post);
    return check_argument(post, ARGUMENT_CT_DIM, block_columns(block), 1, DST_TILES) &&
           check_argument(post, ARGUMENT_RT_DIM, block_rows(block), 1, DST_TILES);
}

static bool is_one_line(uint32_t block) {
    return MIN(block_columns(block), block_rows(block)) <= 1;
}

/* The init programs which operand is kept, and on Wormhole whether there is more than one of it. */
bool check_matmul_block(struct post *post, const struct init *init) {
    uint32_t block = post_block(post);
    if (block_keeps_left(block) == block_keeps_left(init->block) &&
        (!post->tensix->mode.is_wormhole || is_one_line(block) == is_one_line(init->block)))
        return true;
    return check_same(post, init, DIFFERS_IN_BLOCK, block, init->block);
}
