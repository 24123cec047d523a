/* The order of acquire and commit on the maths thread, and of wait and release on the pack thread.
 */
#include "host/tensix/post.h"

static struct section *own_section(const struct post *post) {
    return post->trisc == CRADLE_MATH ? &post->tensix->math.section : &post->tensix->pack.section;
}

void section_open(struct post *post) {
    struct section *section = own_section(post);
    if (section->open)
        return;
    section->open = true;
    section->site = post->command->site;
    if (post->trisc == CRADLE_MATH)
        post_job(post, JOB_ACQUIRE);
    else
        post_job(post, JOB_AWAIT_COMMIT)->start_site = section->start_site;
}

static void check_open(struct post *post) {
    const struct section *section = own_section(post);
    if (section->open)
        return;
    FAULT(post, FAULT_DST_ORDER, section->site, post_kind(post));
    section_open(post);
}

void section_close(struct post *post) {
    struct section *section = own_section(post);
    check_open(post);
    post_job(post, post->trisc == CRADLE_MATH ? JOB_COMMIT : JOB_RELEASE);
    section->open = false;
    section->site = post->command->site;
    section->half = (section->half + 1) % dst_sections(post->tensix);
}

bool section_check_use(struct post *post, uint32_t first, uint32_t count) {
    const struct tensix *tensix = post->tensix;
    check_started(post, own_section(post)->start_site);
    if (post_kind(post) != CRADLE_COMMAND_PACK || !tensix->pack.follows_semaphore)
        check_open(post);
    if ((uint64_t)first + count <= tensix->section_tiles)
        return true;
    uint32_t last = first < tensix->section_tiles ? first + count - 1 : first;
    FAULT(post, FAULT_DST_INDEX, 0, last, tensix->section_tiles, tensix->mode.dst_32_bit);
    return false;
}

/* An acquire holds nothing, so one with no work after it is harmless. */
void section_check_end(struct post *post) {
    const struct tensix *tensix = post->tensix;
    const struct section *math = &tensix->math.section, *pack = &tensix->pack.section;
    if (post->trisc == CRADLE_MATH && math->open && tensix->math.section_used)
        FAULT(post, FAULT_DST_LEFT, math->site, CRADLE_COMMAND_ACQUIRE);
    else if (post->trisc == CRADLE_PACK && pack->open)
        FAULT(post, FAULT_DST_LEFT, pack->site, CRADLE_COMMAND_AWAIT_COMMIT);
}
