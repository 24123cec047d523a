#include "firmware/stand_in.h"

#include "firmware/areas.h"
#include "firmware/cb.h"
#include "firmware/dma.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/scheduler.h"

struct stand_in_state {
    const struct launch_stand_in *plan;
    uint32_t agent;
    uint32_t moved;
    struct cradle_cb_view from;
    struct cradle_cb_view to;
};

_Static_assert(sizeof(struct stand_in_state) + sizeof(struct core) <= HEAP_BYTES_PER_STAND_IN,
               "the host sets aside too little");

static struct stand_in_state *stand_ins;

void stand_in_add(struct core *core, uint32_t index) {
    if (!stand_ins)
        stand_ins = heap_alloc(launch->stand_in_count * sizeof *stand_ins, sizeof(uint32_t));
    const struct launch_stand_in *plan = &launch->stand_ins[index];
    uint32_t agent = launch->risc_count + index;
    stand_ins[index] = (struct stand_in_state){plan, agent, 0, plan->from, plan->to};
    if (core->stand_in_count++ == 0)
        core->stand_ins = &stand_ins[index];
    if (plan->verb != STAND_IN_FEED)
        core->cbs[plan->from_cb].consumer = (uint16_t)agent;
    if (plan->verb != STAND_IN_DRAIN)
        core->cbs[plan->to_cb].producer = (uint16_t)agent;
}

/* Less than none, while a kernel has reset only one of the counters. */
static int32_t pages_in(const struct core *core, uint32_t index) {
    return (int32_t)(core->cbs[index].pushed - core->cbs[index].popped);
}

/* How many pages it can move now: a whole block, the last few, or none. */
static uint32_t movable_pages(const struct core *core, const struct stand_in_state *stand_in) {
    const struct launch_stand_in *plan = stand_in->plan;
    uint32_t left = plan->pages - stand_in->moved;
    uint32_t pages = left < plan->block ? left : plan->block;
    if (plan->verb != STAND_IN_FEED && pages_in(core, plan->from_cb) < (int32_t)pages)
        return 0;
    if (plan->verb != STAND_IN_DRAIN &&
        (uint32_t)pages_in(core, plan->to_cb) + pages > plan->to.fifo_num_pages)
        return 0;
    return pages;
}

static void record(struct core *core, struct stand_in_state *stand_in,
                   enum cradle_call consumer_call, enum cradle_call producer_call, uint32_t pages) {
    const struct launch_stand_in *plan = stand_in->plan;
    if (plan->verb != STAND_IN_DRAIN)
        cb_record(core, stand_in->agent, 0, &stand_in->to,
                  (struct sync_call){producer_call, plan->to_cb, pages});
    if (plan->verb != STAND_IN_FEED)
        cb_record(core, stand_in->agent, 0, &stand_in->from,
                  (struct sync_call){consumer_call, plan->from_cb, pages});
}

static uint32_t pointer_to(const struct core *core, const struct launch_stand_in *plan,
                           uint32_t node, uint32_t address) {
    if (node != NODE_HOST)
        return (uint32_t)core->l1 + address;
    area_reach(plan->host_area);
    return (uint32_t)plan->host_area->memory + (address - plan->host_address);
}

static void copy_page(const struct core *core, const struct stand_in_state *stand_in) {
    const struct launch_stand_in *plan = stand_in->plan;
    struct copy_event page = {
        .from = stand_in->from.fifo_rd_ptr,
        .to = stand_in->to.fifo_wr_ptr,
        .size = plan->page_bytes,
        .from_node = (uint16_t)core->node,
        .to_node = (uint16_t)core->node,
    };
    uint32_t in_host = plan->host_address + plan->host_offset + stand_in->moved * plan->host_stride;
    if (plan->verb == STAND_IN_FEED) {
        page.from = in_host;
        page.from_node = NODE_HOST;
    } else if (plan->verb == STAND_IN_DRAIN) {
        page.to = in_host;
        page.to_node = plan->host_stride ? NODE_HOST : NODE_NONE;
    }
    if (page.to_node != NODE_NONE)
        dma_copy(pointer_to(core, plan, page.to_node, page.to),
                 pointer_to(core, plan, page.from_node, page.from), page.size);
    if (logging())
        SEND(EVENT_COPY, stand_in->agent, 0, &page);
}

/* Page by page, so that a block may wrap. No RISC runs in between, so none can tell. */
static bool move_block(struct core *core, struct stand_in_state *stand_in) {
    uint32_t pages = movable_pages(core, stand_in);
    if (pages == 0)
        return false;
    record(core, stand_in, CRADLE_CALL_CB_WAIT, CRADLE_CALL_CB_RESERVE, pages);
    for (uint32_t i = 0; i < pages; i++, stand_in->moved++) {
        copy_page(core, stand_in);
        record(core, stand_in, CRADLE_CALL_CB_POP, CRADLE_CALL_CB_PUSH, 1);
    }
    return true;
}

/* This ends, since the host refuses forwards that form a circle. */
OWN_PAGE void stand_ins_advance(struct core *core) {
    for (bool moved = true; moved;) {
        moved = false;
        for (uint32_t i = 0; i < core->stand_in_count; i++)
            moved |= move_block(core, &core->stand_ins[i]);
    }
}

/* Pages that a kernel waited for but never popped are not left over: that is common practice. */
static void report_leftover(const struct stand_in_state *stand_in) {
    const struct launch_stand_in *plan = stand_in->plan;
    const struct core *core = cores[plan->core];
    uint32_t index = plan->verb == STAND_IN_FEED ? plan->to_cb : plan->from_cb;
    const struct cb_counters *cb = &core->cbs[index];
    bool unfinished = plan->pages != UNCOUNTED_PAGES && stand_in->moved < plan->pages;
    if (unfinished || ((int32_t)(cb->pushed - cb->awaited) > 0 && !plan->fills_tensor))
        fault_report_at(stand_in->agent, 0, FAULT_PAGES_LEFT_OVER,
                        DETAIL(stand_in->moved, (uint32_t)pages_in(core, index)));
}

void stand_ins_report_leftovers(void) {
    for (uint32_t node = 0; node < CRADLE_MAX_CORES; node++) {
        if (cores[node])
            stand_ins_advance(cores[node]); /* those of a core with no RISC have yet to start */
    }
    for (uint32_t i = 0; i < launch->stand_in_count; i++)
        report_leftover(&stand_ins[i]);
}
