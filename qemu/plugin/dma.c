/* Queues bursts of requests and moves their bytes, for the firmware: see abi/dma.h. */
#include "qemu/plugin/dma.h"

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "abi/spans.h"

/* In instructions, with the time that the checks take. */
enum { COST_OF_TRANSFER = 50, BYTES_PER_INSTRUCTION = 8 };

static void charge(struct dma_exchange *dma, uint64_t cost) {
    dma->cost = (uint32_t)MIN(dma->cost + cost, UINT32_MAX);
}

static inline void check_range(uint32_t address, uint32_t bytes) {
    if (G_UNLIKELY(address < CRADLE_NODES_BASE || (uint64_t)address + bytes > CRADLE_ARENA_END))
        plugin_refuse_address();
}

static inline bool spans_gap(uint32_t address, uint32_t bytes) {
    return address < CRADLE_GAP_BASE && address + bytes > CRADLE_GAP_BASE;
}

static inline void mark_dirty(uint32_t *entries, uint32_t address, uint32_t bytes) {
    uint32_t offset = address - CRADLE_NODES_BASE;
    for (uint32_t page = offset / CRADLE_PAGE_BYTES; page * CRADLE_PAGE_BYTES < offset + bytes;
         page++)
        entries[page] |= PTE_DIRTY;
}

void dma_mark_written(uint32_t address, uint32_t bytes) {
    mark_dirty(ram_at(launch->page_tables), address, bytes);
}

static inline bool is_below_gap(uint32_t address, uint32_t bytes) {
    return (uint64_t)(address - CRADLE_NODES_BASE) + bytes <= CRADLE_GAP_BASE - CRADLE_NODES_BASE;
}

G_GNUC_NO_INLINE static void copy_anywhere(uint32_t to, uint32_t from, uint32_t bytes) {
    check_range(to, bytes);
    check_range(from, bytes);
    if (!spans_gap(to, bytes) && !spans_gap(from, bytes)) {
        memmove(ram_at(to), ram_at(from), bytes);
        return;
    }
    for (uint32_t i = 0; i < bytes; i++)
        *(uint8_t *)ram_at(to + i) = *(const uint8_t *)ram_at(from + i);
}

/* Only a launch with very large tensors reaches the gap. */
static inline void copy(uint32_t *page_entries, uint32_t to, uint32_t from, uint32_t bytes) {
    if (G_LIKELY(is_below_gap(to, bytes) && is_below_gap(from, bytes)))
        memmove(guest_ram + (to - CRADLE_RAM_BASE), guest_ram + (from - CRADLE_RAM_BASE), bytes);
    else
        copy_anywhere(to, from, bytes);
    mark_dirty(page_entries, to, bytes);
}

void dma_copy(void) {
    struct dma_exchange *dma = &launch->dma;
    copy(ram_at(launch->page_tables), dma->to, dma->from, dma->bytes);
    charge(dma, dma->bytes / BYTES_PER_INSTRUCTION);
}

void dma_copy_all(void) {
    struct dma_exchange *dma = &launch->dma;
    const struct transfer *transfer = ram_at(dma->transfers), *end = transfer + dma->count;
    uint32_t *page_entries = ram_at(launch->page_tables);
    uint64_t bytes = 0;
    for (; transfer < end; transfer++) {
        copy(page_entries, transfer->to, transfer->from, transfer->size);
        bytes += transfer->size;
    }
    charge(dma, bytes / BYTES_PER_INSTRUCTION);
}

/* Of whole pages. No RISC's budget pays for it. */
void dma_poison(void) {
    const struct dma_exchange *dma = &launch->dma;
    check_range(dma->to, dma->bytes);
    dma_mark_written(dma->to, dma->bytes);
    madvise(ram_at(dma->to), dma->bytes, MADV_POPULATE_WRITE); /* only for speed, so it may fail */
    for (uint32_t done = 0; done < dma->bytes; done += CRADLE_PAGE_BYTES) {
        uint32_t *page = ram_at(dma->to + done);
        for (size_t i = 0; i < CRADLE_PAGE_BYTES / sizeof *page; i++)
            page[i] = CRADLE_POISON;
    }
}

/* The host's pages may be larger than the guest's, so only those wholly in the range go. */
void dma_discard(void) {
    const struct dma_exchange *dma = &launch->dma;
    check_range(dma->to, dma->bytes);
    const uintptr_t page = (uintptr_t)getpagesize(), start = (uintptr_t)ram_at(dma->to);
    const uintptr_t first = (start + page - 1) & -page, end = (start + dma->bytes) & -page;
    if (first < end)
        madvise((void *)first, end - first, MADV_DONTNEED);
}

/* Moves the window to the span of that address, if that may be used. */
static bool move_window(struct window *window, uint32_t node, uint32_t address, bool written) {
    if (node >= NODE_HOST)
        return false;
    const struct launch_node *held = &launch->nodes[node];
    const struct span *span = span_find(ram_at(held->spans), held->span_count, address);
    uint32_t lowest = lowest_allowed(launch, node, written);
    if (!span || address < lowest || address >= span->limit ||
        !((const struct launch_area *)ram_at(span->area))->mapped)
        return false;
    *window = span_window(span, lowest);
    return true;
}

static inline bool is_in_bounds(struct window *window, uint32_t node, uint32_t address,
                                uint32_t size, bool written) {
    return G_LIKELY(window_holds(window, address, size)) ||
           (move_window(window, node, address, written) && window_holds(window, address, size));
}

/* Inlined once for each direction. */
static inline __attribute__((always_inline)) uint32_t queue_burst(const struct burst burst,
                                                                  bool reads) {
    const struct cradle_request *requests = ram_at(burst.requests), first = *requests;
    const struct launch_risc *riscs = ram_at(launch->riscs);
    const uint32_t core = riscs[plugin_running_risc()].core;
    const uint8_t *routes = launch->routes[op_noc(burst.op) % CRADLE_NOCS];
    struct window *near = ram_at(burst.near), *fars = ram_at(burst.far);
    struct transfer *transfers = ram_at(burst.transfers);
    uint16_t *writes_to = ram_at(burst.writes_to);
    for (uint32_t i = 0; i < burst.most; i++) {
        const struct cradle_request *request = &requests[i];
        uint32_t tile = burst.op & CRADLE_STATE_TILE ? burst.held_tile : request->remote_high;
        uint32_t local = request->local, remote = request->remote_low;
        uint32_t node = routes[(tile & TILE_BITS) >> CRADLE_TILE_SHIFT];
        struct window *far = &fars[node];
        if (request->op != first.op || request->size != first.size || tile & ~TILE_BITS ||
            !is_in_bounds(near, core, local, burst.size, reads) ||
            !is_in_bounds(far, node, remote, burst.size, !reads) ||
            (local ^ remote) & congruent_bits(launch, node, reads))
            return i;
        uint32_t here = near->memory + (local - near->start);
        uint32_t there = far->memory + (remote - far->start);
        transfers[i] = (struct transfer){.op = burst.op,
                                         .traits = burst.traits | node << TRAIT_NODE_SHIFT,
                                         .serial = burst.serial + i,
                                         .tile = tile,
                                         .size = burst.size,
                                         .from = reads ? there : here,
                                         .to = reads ? here : there};
        if (!reads)
            writes_to[node]++;
    }
    return burst.most;
}

static void log_burst(const struct burst burst, uint32_t count) {
    const struct cradle_request *request = ram_at(burst.requests);
    const struct transfer *transfer = ram_at(burst.transfers), *end = transfer + count;
    const uint32_t agent = plugin_running_risc();
    for (struct issue_event *event = plugin_unsent_end(); transfer < end; transfer++, request++) {
        uint32_t node = transfer_node(transfer);
        *event++ = (struct issue_event){
            .event = {EVENT_ISSUE, agent, sizeof *event / sizeof(uint32_t), request->site},
            .serial = transfer->serial,
            .op = burst.op,
            .local = request->local,
            .remote = request->remote_low - launch->nodes[node].origin,
            .size = burst.size,
            .node = (uint8_t)node,
            .trid = (uint8_t)__builtin_ctz(burst.traits),
        };
    }
}

void dma_queue_burst(void) {
    struct dma_exchange *dma = &launch->dma;
    dma->count = op_kind(dma->burst.op) == CRADLE_READ ? queue_burst(dma->burst, true)
                                                       : queue_burst(dma->burst, false);
    if (launch->flags & LAUNCH_LOG)
        log_burst(dma->burst, dma->count);
    charge(dma, (uint64_t)dma->count * COST_OF_TRANSFER);
}
