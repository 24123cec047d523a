/* Changes to a recording that stand for changes to its kernels or its case. */
#pragma once

#include "host/analysis/estimate/recording.h"

/* Sets of buffers have a bit for each index. Returns those that could be doubled. */
uint64_t change_double_buffers(struct recording *recording, uint64_t indices);

/* One barrier call of one image. */
struct barrier_site {
    const struct agent *agent; /* one that runs it */
    uint32_t site;
};

struct barrier_site_list LIST_OF(struct barrier_site);

/* Those that end an iteration of a loop that only moves pages one way. */
struct barrier_site_list change_mergeable_barriers(const struct recording *recording);

/* Makes one iteration of every two at those barriers. Returns the buffers whose pages they move. */
uint64_t change_merge_iterations(struct recording *recording, struct barrier_site_list barriers);

void change_swap_nocs(struct recording *recording);
