/*
 * Tells a hand-written poll from an access to data. In the log they look alike whenever the flag is
 * already up, so the answer comes from the code, and is the same under every schedule.
 */
#pragma once

#include "host/image/image.h"

enum probe { PROBE_PLAIN_LOAD, PROBE_VOLATILE_LOAD, PROBE_NOC_READ };

enum use {
    USE_UNKNOWN, /* not looked at yet */
    USE_DATA,
    USE_TEST, /* a volatile load's value decides a branch; it is no address, and is not stored */
    /*
     * A loop with no wait loads the word and puts it to the same test, over and over. After a
     * volatile load it has no store, or else an invalidate_l1_cache(); after a plain one it has
     * both those merits. Or a loop repeats the very same NOC read, and neither issues nor waits for
     * anything else.
     */
    USE_SPIN,
};

/* `sites` holds the read, or the call to the load's hook, and then the calls that led there. */
enum use use_at(const struct image *image, const uint32_t *sites, unsigned site_count,
                enum probe probe);
