/*
 * Circular buffers. As on the hardware, the two counters belong to the core, and each agent has
 * read and write pointers of its own.
 */
#pragma once

#include "firmware/chip.h"

/* In pages. A kernel that resizes a buffer need not set fifo_num_pages for a consumer. */
static inline uint32_t cb_capacity(const struct cradle_cb_view *view) {
    return view->fifo_page_size ? view->fifo_size / view->fifo_page_size : 0;
}

/* cb_reserve_back and cb_wait_front. */
void cb_wait(struct thread *thread, struct sync_call call);

/* Whether one of those would return at once. */
bool cb_poll(struct thread *thread, struct sync_call call);

/* cb_push_back and cb_pop_front. */
void cb_push_or_pop(struct thread *thread, struct sync_call call);

/* The same, but the pointer stays where it is. */
void cb_move_counter(struct thread *thread, struct sync_call call);

/* Books a call that has succeeded, for a RISC or a stand-in: counters, pointers and the log. */
void cb_record(struct core *core, uint32_t agent, uint32_t site, struct cradle_cb_view *view,
               struct sync_call call);

/* A counter of that core has changed. */
void cb_note_move(struct core *core);

/* Once every RISC has ended. */
void cb_report_never_popped(const struct core *core);
