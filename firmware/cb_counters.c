#include "firmware/cb_counters.h"

#include "abi/noc_registers.h"
#include "firmware/cb.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/scheduler.h"

/* A counter's register has one bit more than the 16 that the API's calls look at. */
enum { TOP_BIT = 1 << 16 };

static uint32_t *shared_count(struct core *core, uint32_t index, enum cb_end end) {
    return end == CB_BACK ? &core->cbs[index].pushed : &core->cbs[index].popped;
}

/* tiles_acked is the same field. */
static uint16_t *own_field(const struct thread *thread, uint32_t index) {
    return &thread->port->cbs[index].tiles_received;
}

/* The engine's counts have 32 bits. This is the one nearest to `near` that ends in `value`. */
static uint32_t widen(uint32_t value, uint32_t near) {
    return near + (uint32_t)(int16_t)(value - near);
}

static void log_access(const struct thread *thread, enum counter_access access, uint32_t index,
                       enum cb_end end, uint32_t change) {
    const struct cb_counter_event event = {
        .access = access, .index = index, .end = end, .change = (int32_t)change};
    if (logging())
        SEND(EVENT_CB_COUNTER, thread->agent, thread->site, &event);
}

static bool locate(uint32_t address, uint32_t *index, enum cb_end *end) {
    *index = (address - NOC_OVERLAY_START_ADDR) / NOC_STREAM_REG_SPACE_SIZE;
    *end = address == STREAM_REG_ADDR(*index, STREAM_REMOTE_DEST_BUF_SIZE_REG_INDEX) ? CB_BACK
                                                                                     : CB_FRONT;
    return *end == CB_BACK ||
           address == STREAM_REG_ADDR(*index, STREAM_REMOTE_DEST_BUF_START_REG_INDEX);
}

/* A TRISC stores its own count of 16 bits, where another RISC adds to the register. */
static uint32_t register_value(struct core *core, uint32_t index, enum cb_end end) {
    uint32_t count = *shared_count(core, index, end);
    if (core->coprocessor && trisc_count_of(core, index, end)->stored == count)
        return count % TOP_BIT;
    return (count + core->cbs[index].top_bit_differs[end] * TOP_BIT) % (2 * TOP_BIT);
}

bool cb_counters_load(struct thread *thread, uint32_t address, uint32_t *value) {
    uint32_t index;
    enum cb_end end;
    if (!locate(address, &index, &end))
        return false;
    *value = register_value(thread->core, index, end);
    log_access(thread, COUNTER_LOADED, index, end, 0);
    return true;
}

static bool fits(const struct thread *thread, uint32_t index, uint32_t pages) {
    return pages <= cb_capacity(&thread->port->cbs[index]);
}

static void set_count(struct thread *thread, uint32_t index, enum cb_end end, uint32_t count) {
    struct core *core = thread->core;
    struct cb_counters *cb = &core->cbs[index];
    log_access(thread, COUNTER_STORED, index, end, count - *shared_count(core, index, end));
    *shared_count(core, index, end) = count;
    cb->awaited = cb->popped;
    cb->set_at = thread->site;
    cb->set_by = (uint16_t)thread->agent;
    cb->is_unchecked = true;
    scheduler_note_progress();
    if (!core->coprocessor)
        return;
    struct trisc_count *own = trisc_count_of(core, index, end);
    own->is_unchecked = true;
    own->set_to = count;
    core->coprocessor->series[index][0] = core->coprocessor->series[index][1] =
        (struct push_series){cb->pushed, 0};
}

/* A small step forwards is a push or a pop that leaves the pointer where it is. */
bool cb_counters_store(struct thread *thread, uint32_t address, uint32_t value) {
    uint32_t index;
    enum cb_end end;
    if (!locate(address, &index, &end) || thread->tensix)
        return false;
    uint32_t other = *shared_count(thread->core, index, end == CB_BACK ? CB_FRONT : CB_BACK);
    uint32_t count = widen(value, other), step = count - *shared_count(thread->core, index, end);
    thread->core->cbs[index].top_bit_differs[end] = (value ^ count) & TOP_BIT;
    if (step > 0 && fits(thread, index, step) &&
        fits(thread, index, end == CB_BACK ? count - other : other - count))
        cb_move_counter(
            thread, (struct sync_call){end == CB_BACK ? CRADLE_CALL_CB_PUSH : CRADLE_CALL_CB_POP,
                                       index, step});
    else
        set_count(thread, index, end, count);
    return true;
}

RARE static void check_shared_counts(struct thread *thread, uint32_t index) {
    struct cb_counters *cb = &thread->core->cbs[index];
    cb->is_unchecked = false;
    if (!fits(thread, index, cb->pushed - cb->popped))
        fault_here(
            thread, FAULT_CB_MISCOUNTED,
            DETAIL(index, (uint16_t)cb->pushed, (uint16_t)cb->popped, cb->set_by, cb->set_at));
}

RARE static void follow_own_count(struct thread *thread, uint32_t index, enum cb_end end) {
    const struct cb_counters *cb = &thread->core->cbs[index];
    struct trisc_count *own = trisc_count_of(thread->core, index, end);
    uint32_t shared = *shared_count(thread->core, index, end);
    uint32_t change = widen(*own_field(thread, index), shared) - own->posted;
    log_access(thread, COUNTER_OWN_STORED, index, end, change);
    own->posted += change;
    own->stored += change;
    own->granted = own->posted;
    bool agrees = own->stored == shared || (own->is_unchecked && own->stored == own->set_to);
    own->is_unchecked = false;
    if (!agrees)
        fault_here(thread, end == CB_BACK ? FAULT_OWN_PUSHES_DIFFER : FAULT_OWN_POPS_DIFFER,
                   DETAIL(index, (uint16_t)own->stored, (uint16_t)shared, cb->set_by, cb->set_at));
}

PER_TRANSFER void cb_counters_follow(struct thread *thread, uint32_t index, enum cb_end end) {
    if (unlikely(thread->core->cbs[index].is_unchecked))
        check_shared_counts(thread, index);
    if (likely(!thread->tensix))
        return;
    const struct trisc_count *own = trisc_count_of(thread->core, index, end);
    if (unlikely(own->is_unchecked | (*own_field(thread, index) != (uint16_t)own->posted)))
        follow_own_count(thread, index, end);
}

PER_TRANSFER void cb_counters_show(struct thread *thread, uint32_t index, enum cb_end end) {
    *own_field(thread, index) = (uint16_t)trisc_count_of(thread->core, index, end)->posted;
}
