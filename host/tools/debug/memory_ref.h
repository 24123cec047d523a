/* The memory that a command names: a buffer, a semaphore, a tensor's page, or an address in L1. */
#pragma once

#include "host/tools/debug/views.h"

struct memory_ref {
    struct node_range extent;
    enum data_format format;
    struct tile tile; /* of no height, unless the bytes are a tile */
};

/*
 * A buffer that is named without a page stands for all of it if `whole`, else for its front; but
 * for the pack thread, which has no read pointer, for its back.
 */
bool memory_ref_find(const struct debug_query *query, bool whole, struct memory_ref *ref,
                     GError **error);
