#include "firmware/cb_queue.h"

#include "firmware/cb.h"
#include "firmware/fault.h"
#include "firmware/tensix.h"

static struct trisc_count *count_of(const struct core *core, uint32_t index, bool pushes) {
    return trisc_count_of(core, index, pushes ? CB_BACK : CB_FRONT);
}

PER_TRANSFER void cb_queue_post(struct thread *thread, struct sync_call move) {
    bool pushes = move.call == CRADLE_CALL_CB_PUSH;
    const struct cradle_command command = {pushes ? CRADLE_COMMAND_PUSH : CRADLE_COMMAND_POP,
                                           thread->site,
                                           {move.object, move.amount}};
    count_of(thread->core, move.object, pushes)->posted += move.amount;
    tensix_post(thread, &command, &command + 1);
}

RARE static void post_resize(struct thread *thread, uint32_t index, bool pushes) {
    const struct cradle_cb_view *view = &thread->port->cbs[index];
    const struct tensix_buffer *declared = &thread->tensix->setup.buffers[index];
    struct trisc_count *count = count_of(thread->core, index, pushes);
    bool is_as_declared =
        count->fifo_limit == 0 && view->fifo_size == declared->bytes >> CRADLE_TRISC_CB_SHIFT &&
        view->fifo_limit == (declared->address + declared->bytes) >> CRADLE_TRISC_CB_SHIFT &&
        view->fifo_page_size == declared->page_bytes >> CRADLE_TRISC_CB_SHIFT;
    count->fifo_size = view->fifo_size;
    count->fifo_limit = view->fifo_limit;
    count->fifo_page_size = view->fifo_page_size;
    const struct cradle_command command = {
        CRADLE_COMMAND_RESIZE,
        thread->site,
        {index, (view->fifo_limit - view->fifo_size) << CRADLE_TRISC_CB_SHIFT,
         view->fifo_size << CRADLE_TRISC_CB_SHIFT, view->fifo_page_size << CRADLE_TRISC_CB_SHIFT,
         (pushes ? view->fifo_wr_ptr : view->fifo_rd_ptr) << CRADLE_TRISC_CB_SHIFT}};
    if (!is_as_declared && view->fifo_page_size != 0)
        tensix_post(thread, &command, &command + 1);
}

PER_TRANSFER void cb_queue_follow_view(struct thread *thread, uint32_t index, enum cb_end end) {
    const struct cradle_cb_view *view = &thread->port->cbs[index];
    const struct trisc_count *count = trisc_count_of(thread->core, index, end);
    if (unlikely((view->fifo_size ^ count->fifo_size) | (view->fifo_limit ^ count->fifo_limit) |
                 (view->fifo_page_size ^ count->fifo_page_size)))
        post_resize(thread, index, end == CB_BACK);
}

PER_TRANSFER void cb_queue_note_push(struct core *core, struct sync_call push) {
    struct push_series *series = core->coprocessor->series[push.object];
    if (likely(push.amount == series[0].pages) || push.amount == 0)
        return;
    series[1] = series[0];
    series[0] = (struct push_series){core->cbs[push.object].pushed, push.amount};
}

/* The count after the push that reached `total`; or `total`, if that push is forgotten. */
static uint32_t end_of_push(const struct push_series *latest, uint32_t total) {
    const struct push_series *series = (int32_t)(total - latest->start) > 0 ? latest : latest + 1;
    int32_t pages = (int32_t)(total - series->start);
    if (pages <= 0 || series->pages == 0)
        return total;
    return total + (series->pages - 1) - (uint32_t)(pages - 1) % series->pages;
}

PER_TRANSFER void cb_queue_grant(struct thread *thread, struct sync_call wait) {
    struct trisc_count *count = count_of(thread->core, wait.object, false);
    uint32_t needed = count->posted + wait.amount;
    uint32_t end = end_of_push(thread->core->coprocessor->series[wait.object], needed);
    if (likely(end == needed || end == count->granted))
        return;
    count->granted = end;
    const struct cradle_command command = {
        CRADLE_COMMAND_GRANT, thread->site, {wait.object, end - count->posted}};
    tensix_post(thread, &command, &command + 1);
}

/* Kernels pop a buffer that peers fill by NOC, or push a shard that nobody pops. That is harmless.
 */
static void report_if_harmful(const struct core *core, uint32_t index, bool pushes) {
    struct overrun *overrun = &count_of(core, index, pushes)->overrun;
    const struct cb_counters *cb = &core->cbs[index];
    if (!overrun->by || (pushes ? cb->consumer : cb->producer) == NO_AGENT)
        return;
    fault_in_queue(
        overrun->by, overrun->site, pushes ? FAULT_CB_OVERFLOW : FAULT_CB_UNDERFLOW,
        DETAIL(index, overrun->pages, overrun->held, overrun->by->port->cbs[index].fifo_num_pages));
    overrun->by = NULL;
}

RARE static void note_overrun(uint32_t index, bool pushes, struct overrun overrun) {
    struct trisc_count *count = count_of(overrun.by->core, index, pushes);
    if (count->has_overrun)
        return; /* the counters mean nothing after the first */
    count->has_overrun = true;
    count->overrun = overrun;
    report_if_harmful(overrun.by->core, index, pushes);
}

PER_TRANSFER void cb_queue_take_step(struct thread *owner, uint32_t site, struct sync_call move) {
    bool pushes = move.call == CRADLE_CALL_CB_PUSH;
    uint32_t index = move.object % CRADLE_MAX_CBS;
    struct cb_counters *cb = &owner->core->cbs[index];
    uint32_t held = cb->pushed - cb->popped;
    if (unlikely(pushes ? held + move.amount > owner->port->cbs[index].fifo_num_pages
                        : move.amount > held))
        note_overrun(index, pushes, (struct overrun){owner, site, move.amount, held});
    if (pushes)
        cb_queue_note_push(owner->core, (struct sync_call){move.call, index, move.amount});
    *(pushes ? &cb->pushed : &cb->popped) = count_of(owner->core, index, pushes)->stored +=
        move.amount;
    cb_note_move(owner->core);
}

void cb_queue_report_overruns(const struct core *core) {
    for (uint32_t index = 0; core->coprocessor && index < CRADLE_MAX_CBS; index++) {
        report_if_harmful(core, index, true);
        report_if_harmful(core, index, false);
    }
}
