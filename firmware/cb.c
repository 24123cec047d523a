#include "firmware/cb.h"

#include "firmware/cb_counters.h"
#include "firmware/cb_queue.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/random.h"
#include "firmware/scheduler.h"
#include "firmware/stand_in.h"
#include "firmware/wait.h"

static bool by_producer(enum cradle_call call) {
    return call == CRADLE_CALL_CB_RESERVE || call == CRADLE_CALL_CB_PUSH ||
           call == CRADLE_CALL_CB_POLL_SPACE;
}

static uint32_t *own_pointer(struct cradle_cb_view *view, enum cradle_call call) {
    return by_producer(call) ? &view->fifo_wr_ptr : &view->fifo_rd_ptr;
}

static enum cb_end end_of(enum cradle_call call) {
    return by_producer(call) ? CB_BACK : CB_FRONT;
}

/* NULL for a buffer that the case does not declare on this core. */
static PER_TRANSFER struct cradle_cb_view *view_of(struct thread *thread, struct sync_call call) {
    if (unlikely(call.object >= CRADLE_MAX_CBS ||
                 thread->port->cbs[call.object].fifo_num_pages == 0)) {
        fault_here(thread, FAULT_NO_SUCH_CB, DETAIL(call.object));
        return NULL;
    }
    cb_counters_follow(thread, call.object, end_of(call.call));
    if (unlikely(thread->tensix))
        cb_queue_follow_view(thread, call.object, end_of(call.call));
    return &thread->port->cbs[call.object];
}

static PER_TRANSFER uint32_t capacity_for(const struct cradle_cb_view *view,
                                          enum cradle_call call) {
    return by_producer(call) || view->fifo_page_size == 0 ? view->fifo_num_pages
                                                          : cb_capacity(view);
}

/* Only a step that lands exactly on the end wraps round, as on the hardware. */
static void advance(const struct cradle_cb_view *view, uint32_t *pointer, uint32_t pages) {
    *pointer += pages * view->fifo_page_size;
    if (*pointer == view->fifo_limit)
        *pointer -= view->fifo_size;
}

static void note_agent(struct cb_counters *cb, uint32_t agent, enum cradle_call call) {
    uint16_t *side = by_producer(call) ? &cb->producer : &cb->consumer;
    if (*side == NO_AGENT || call == CRADLE_CALL_CB_PUSH || call == CRADLE_CALL_CB_POP)
        *side = (uint16_t)agent;
}

static bool moves_pages(enum cradle_call call) {
    return call == CRADLE_CALL_CB_PUSH || call == CRADLE_CALL_CB_POP;
}

/* `pointer` is the agent's own, in bytes. `popped` is the count that it goes by. */
static PER_TRANSFER void note_call(struct cb_counters *cb, uint32_t agent, uint32_t site,
                                   struct sync_call call, uint32_t pointer, uint32_t capacity,
                                   uint32_t popped) {
    if (logging()) {
        const struct cb_event event = {.call = call.call,
                                       .index = call.object,
                                       .pages = call.amount,
                                       .pointer = pointer,
                                       .capacity = capacity};
        SEND(EVENT_CB, agent, site, &event);
    }
    note_agent(cb, agent, call.call);
    if (!by_producer(call.call) && (int32_t)(cb->awaited - popped) < (int32_t)call.amount) {
        cb->awaited = popped + call.amount;
        cb->awaited_at = site;
        cb->waiter = (uint16_t)agent;
    }
}

PER_TRANSFER void cb_record(struct core *core, uint32_t agent, uint32_t site,
                            struct cradle_cb_view *view, struct sync_call call) {
    struct cb_counters *cb = &core->cbs[call.object];
    uint32_t *pointer = own_pointer(view, call.call);
    note_call(cb, agent, site, call, *pointer, view->fifo_num_pages, cb->popped);
    if (call.call == CRADLE_CALL_CB_PUSH && core->coprocessor)
        cb_queue_note_push(core, call);
    if (moves_pages(call.call)) {
        *(call.call == CRADLE_CALL_CB_PUSH ? &cb->pushed : &cb->popped) += call.amount;
        advance(view, pointer, call.amount);
    }
}

static PER_TRANSFER void record_for_trisc(struct thread *thread, struct cradle_cb_view *view,
                                          struct sync_call call) {
    struct core *core = thread->core;
    uint32_t *pointer = own_pointer(view, call.call);
    note_call(&core->cbs[call.object], thread->agent, thread->site, call,
              *pointer << CRADLE_TRISC_CB_SHIFT, view->fifo_num_pages,
              core->coprocessor->pops[call.object].posted);
    if (call.call == CRADLE_CALL_CB_WAIT)
        cb_queue_grant(thread, call);
    if (!moves_pages(call.call))
        return;
    if (call.call == CRADLE_CALL_CB_PUSH)
        view->fifo_wr_tile_ptr = 0;
    advance(view, pointer, call.amount);
    cb_queue_post(thread, call);
    cb_counters_show(thread, call.object, end_of(call.call));
}

static PER_TRANSFER void record(struct thread *thread, struct cradle_cb_view *view,
                                struct sync_call call) {
    if (unlikely(thread->tensix))
        record_for_trisc(thread, view, call);
    else
        cb_record(thread->core, thread->agent, thread->site, view, call);
}

PER_TRANSFER void cb_wait(struct thread *thread, struct sync_call call) {
    struct cradle_cb_view *view = view_of(thread, call);
    if (!view)
        return;
    uint32_t capacity = capacity_for(view, call.call);
    if (unlikely(call.amount > capacity))
        fault_here(thread, FAULT_CB_TOO_SMALL,
                   DETAIL(call.object, call.amount, call.call, capacity));
    note_agent(&thread->core->cbs[call.object], thread->agent, call.call);
    wait_until_over(thread, call);
    cb_counters_follow(thread, call.object, end_of(call.call));
    record(thread, view, call);
}

bool cb_poll(struct thread *thread, struct sync_call call) {
    struct cradle_cb_view *view = view_of(thread, call);
    thread->wait = call;
    if (!view || !wait_is_over(thread))
        return false;
    record(thread, view, call);
    return true;
}

static PER_TRANSFER void check_step(struct thread *thread, struct cradle_cb_view *view,
                                    struct sync_call call) {
    const struct cb_counters *cb = &thread->core->cbs[call.object];
    uint32_t index = call.object;
    uint32_t pages = call.amount;
    uint32_t held = cb->pushed - cb->popped;
    uint32_t pointer = *own_pointer(view, call.call);
    uint32_t capacity = capacity_for(view, call.call);
    if (unlikely(pages > capacity))
        fault_here(thread, FAULT_CB_TOO_SMALL, DETAIL(index, pages, call.call, capacity));
    else if (unlikely(pointer + pages * view->fifo_page_size > view->fifo_limit))
        fault_here(
            thread, FAULT_CB_STRADDLE,
            DETAIL(index, pages, call.call, capacity,
                   (pointer - (view->fifo_limit - view->fifo_size)) / (view->fifo_page_size ?: 1)));
    else if (unlikely(thread->tensix))
        return; /* the counters are checked when its queue gets there */
    else if (unlikely(call.call == CRADLE_CALL_CB_PUSH && held + pages > capacity))
        fault_here(thread, FAULT_CB_OVERFLOW, DETAIL(index, pages, held, capacity));
    else if (unlikely(call.call == CRADLE_CALL_CB_POP && pages > held))
        fault_here(thread, FAULT_CB_UNDERFLOW, DETAIL(index, pages, held));
}

/* Stand-ins act at once, which is the worst moment for a kernel that handed over too early. */
PER_TRANSFER void cb_note_move(struct core *core) {
    scheduler_note_progress();
    if (core->stand_in_count > 0 && !random_decide(DECISION_DELAY))
        stand_ins_advance(core);
}

PER_TRANSFER void cb_push_or_pop(struct thread *thread, struct sync_call call) {
    struct cradle_cb_view *view = view_of(thread, call);
    if (!view)
        return;
    check_step(thread, view, call);
    record(thread, view, call);
    cb_note_move(thread->core);
}

RARE void cb_move_counter(struct thread *thread, struct sync_call call) {
    struct cradle_cb_view unmoved = thread->port->cbs[call.object];
    cb_record(thread->core, thread->agent, thread->site, &unmoved, call);
    cb_note_move(thread->core);
}

void cb_report_never_popped(const struct core *core) {
    for (uint32_t index = 0; index < CRADLE_MAX_CBS; index++) {
        const struct cb_counters *cb = &core->cbs[index];
        if ((int32_t)(cb->awaited - cb->popped) > 0)
            fault_report_at(cb->waiter, cb->awaited_at, FAULT_NEVER_POPPED,
                            DETAIL(index, cb->awaited - cb->popped));
    }
}
