/*
 * Tells a hand-written poll from an access to data. In the log they look alike whenever the flag is
 * already up, so the answer comes from the code, and is the same under every schedule.
 */
#pragma once

#include "host/image/image.h"

enum read_kind { READ_PLAIN_LOAD, READ_VOLATILE_LOAD, READ_OVER_NOC };

enum read_use {
    USE_UNKNOWN, /* not looked at yet */
    USE_DATA,
    USE_TEST, /* a volatile load's value decides a branch; it is no address, and is not stored */
    /*
     * A loop with no wait loads the word and repeats the same test of it. With a volatile load, the
     * loop has no store or calls invalidate_l1_cache(); with a plain load, both must hold. Or a
     * loop repeats the very same NOC read, and neither issues nor waits for anything else.
     */
    USE_SPIN,
};

/* `sites` holds the read, or the call to the load's hook, and then the calls that led there. */
enum read_use polls_classify(const struct image *image, const uint32_t *sites, unsigned site_count,
                             enum read_kind kind);
