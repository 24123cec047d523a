#include "firmware/cb.h"

#include "firmware/chance.h"
#include "firmware/events.h"
#include "firmware/fault.h"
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

/* NULL for a buffer that the case does not declare on this core. */
static PER_TRANSFER struct cradle_cb_view *view_of(struct hart *hart, uint32_t index) {
    if (likely(index < CRADLE_MAX_CBS && hart->port->cbs[index].fifo_size != 0))
        return &hart->port->cbs[index];
    fault_here(hart, FAULT_NO_SUCH_CB, DETAIL(index));
    return NULL;
}

/* Only a step that lands exactly on the end wraps round, as on the hardware. */
static void advance(const struct cradle_cb_view *view, uint32_t *pointer, uint32_t pages) {
    *pointer += pages * view->fifo_page_size;
    if (*pointer == view->fifo_limit)
        *pointer -= view->fifo_size;
}

static void note_party(struct cb_counters *cb, uint32_t agent, enum cradle_call call) {
    uint16_t *party = by_producer(call) ? &cb->producer : &cb->consumer;
    if (*party == NO_AGENT || call == CRADLE_CALL_CB_PUSH || call == CRADLE_CALL_CB_POP)
        *party = (uint16_t)agent;
}

PER_TRANSFER void cb_record(struct core *core, uint32_t agent, uint32_t site,
                            struct cradle_cb_view *view, struct wait call) {
    struct cb_counters *cb = &core->cbs[call.subject];
    uint32_t *pointer = own_pointer(view, call.call);
    if (logging()) {
        const struct cb_event event = {
            .call = call.call, .index = call.subject, .pages = call.amount, .pointer = *pointer};
        SEND(EVENT_CB, agent, site, &event);
    }
    note_party(cb, agent, call.call);
    if (!by_producer(call.call) && cb->popped + call.amount > cb->awaited)
        cb->awaited = cb->popped + call.amount;
    if (call.call == CRADLE_CALL_CB_PUSH || call.call == CRADLE_CALL_CB_POP) {
        *(call.call == CRADLE_CALL_CB_PUSH ? &cb->pushed : &cb->popped) += call.amount;
        advance(view, pointer, call.amount);
    }
}

PER_TRANSFER void cb_wait(struct hart *hart, struct wait call) {
    struct cradle_cb_view *view = view_of(hart, call.subject);
    if (!view)
        return;
    if (unlikely(call.amount > view->fifo_num_pages))
        fault_here(hart, FAULT_CB_TOO_SMALL, DETAIL(call.subject, call.amount, call.call));
    note_party(&hart->core->cbs[call.subject], hart->agent, call.call);
    wait_until_over(hart, call);
    cb_record(hart->core, hart->agent, hart->site, view, call);
}

bool cb_poll(struct hart *hart, struct wait call) {
    struct cradle_cb_view *view = view_of(hart, call.subject);
    hart->wait = call;
    if (!view || !wait_is_over(hart))
        return false;
    cb_record(hart->core, hart->agent, hart->site, view, call);
    return true;
}

static PER_TRANSFER void check_step(struct hart *hart, struct cradle_cb_view *view,
                                    struct wait call) {
    const struct cb_counters *cb = &hart->core->cbs[call.subject];
    uint32_t index = call.subject;
    uint32_t pages = call.amount;
    uint32_t held = cb->pushed - cb->popped;
    uint32_t pointer = *own_pointer(view, call.call);
    if (unlikely(pages > view->fifo_num_pages))
        fault_here(hart, FAULT_CB_TOO_SMALL, DETAIL(index, pages, call.call));
    else if (unlikely(pointer + pages * view->fifo_page_size > view->fifo_limit))
        fault_here(hart, FAULT_CB_STRADDLE, DETAIL(index, pages, call.call, pointer));
    else if (unlikely(call.call == CRADLE_CALL_CB_PUSH && held + pages > view->fifo_num_pages))
        fault_here(hart, FAULT_CB_OVERFLOW, DETAIL(index, pages, held));
    else if (unlikely(call.call == CRADLE_CALL_CB_POP && pages > held))
        fault_here(hart, FAULT_CB_UNDERFLOW, DETAIL(index, pages, held));
}

/* Stand-ins act at once, which is the worst moment for a kernel that handed over too early. */
PER_TRANSFER void cb_hand_over(struct hart *hart, struct wait call) {
    struct cradle_cb_view *view = view_of(hart, call.subject);
    if (!view)
        return;
    check_step(hart, view, call);
    cb_record(hart->core, hart->agent, hart->site, view, call);
    scheduler_note_progress();
    if (hart->core->stand_in_count > 0 && !chance_taken(CHANCE_TO_DAWDLE))
        stand_ins_advance(hart->core);
}
