/*
 * Tells a hand-written poll from a load of data. In the log they look alike whenever the flag is
 * already up, so the answer comes from the code, and is the same under every schedule.
 */
#pragma once

#include "host/image/image.h"

enum load_use {
    USE_UNKNOWN, /* not looked at yet */
    USE_DATA,
    USE_TEST, /* the value decides a branch or is returned; it is no address, and is not stored */
    /*
     * One way out of such a branch loads the word again. There is no wait between, and no store
     * unless there is also an invalidate_l1_cache().
     */
    USE_SPIN,
};

/* `site` is the call to the hook that precedes the load. */
enum load_use load_use_at(const struct image *image, uint32_t site);
