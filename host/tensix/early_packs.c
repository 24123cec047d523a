#include "host/tensix/early_packs.h"

static void report(struct run *run, const struct early_pack *pack) {
    const struct job job = {.site = pack->site, .serial = pack->serial};
    struct run packer = {run->tensix, CRADLE_PACK, &job, run->next, false};
    if (run->must_return)
        return;
    run_fault(&packer, (struct tensix_fault){FAULT_DST_ORDER, {0, CRADLE_COMMAND_PACK}});
    run->next = packer.next;
    run->must_return = true;
}

/* A write that this schedule puts after the pack could come before it on a card. */
static void follow_writes(struct run *run, struct early_packs *early, unsigned tiles) {
    for (; tiles; tiles &= tiles - 1) {
        unsigned tile = (unsigned)__builtin_ctz(tiles);
        memcpy(early->posts_at_write[tile], early->posts, sizeof early->posts);
        if (early->packs[tile].site)
            report(run, &early->packs[tile]);
    }
}

static void follow_pack(struct run *run, struct early_packs *early, unsigned tile) {
    bool is_ordered = false;
    for (unsigned i = 0; i < TENSIX_SEMAPHORES; i++)
        is_ordered |= !(early->posted_by_others >> i & 1) &&
                      early->seen_by_packer[i] > early->posts_at_write[tile][i];
    early->packs[tile] = (struct early_pack){run->job->site, run->job->serial};
    if (!is_ordered)
        report(run, &early->packs[tile]);
}

static void follow_semaphore(struct early_packs *early, const struct tensix_step *step) {
    unsigned index = step->channel - CHANNEL_FIRST_SEMAPHORE;
    if (step->kind == STEP_SIGNAL) {
        early->posts[index]++;
        early->posted_by_others |= (unsigned)(step->trisc != CRADLE_MATH) << index;
        return;
    }
    early->awaited[index]++;
    if (step->trisc == CRADLE_PACK)
        early->seen_by_packer[index] = early->awaited[index];
}

void early_packs_follow(struct run *run, const struct tensix_step *first) {
    struct early_packs *early = &run->tensix->registers.early;
    for (const struct tensix_step *step = first, *end = run->next; step < end; step++) {
        bool uses_channel = step->kind == STEP_SIGNAL || step->kind == STEP_AWAIT;
        if (uses_channel && step->channel >= CHANNEL_FIRST_SEMAPHORE)
            follow_semaphore(early, step);
        else if (step->kind == STEP_MATH && step->trisc == CRADLE_MATH)
            follow_writes(run, early, step->math.writes);
        else if (step->kind == STEP_PACK && run->job->pack.is_early)
            follow_pack(run, early, step->memory.dst);
    }
}
