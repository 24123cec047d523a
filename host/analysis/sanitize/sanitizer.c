/* Sets the sanitizer up for each launch, dispatches the events, and collects garbage. */
#include "host/analysis/sanitize/buffers.h"
#include "host/analysis/sanitize/counters.h"
#include "host/analysis/sanitize/deferred.h"
#include "host/analysis/sanitize/fetched.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/lineage.h"
#include "host/analysis/sanitize/order.h"
#include "host/analysis/sanitize/queues.h"
#include "host/analysis/sanitize/signals.h"
#include "host/analysis/sanitize/unwritten.h"

enum {
    FIRST_COLLECTION = 1 << 16, /* items */
    FIRST_MAP_COLLECTION = 16,  /* launches, which hold their images however few items they make */
    ITEMS_PER_COMPLETION = 8,
    SHADOW_WORDS_PER_ITEM = 16, /* looking at that many costs as much as making an item */
};

struct sanitizer *sanitizer_new(const struct guest *guest) {
    struct sanitizer *sanitizer = g_new0(struct sanitizer, 1);
    sanitizer->guest = guest;
    sanitizer->maps = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)launch_map_unref, NULL);
    call_sites_init(&sanitizer->call_sites);
    pool_init(&sanitizer->accesses, sizeof(struct access));
    sanitizer->histories = histories_new();
    sanitizer->collect_at = FIRST_COLLECTION;
    return sanitizer;
}

static void close_launch(struct sanitizer *sanitizer) {
    if (!sanitizer->threads)
        return;
    for (unsigned i = 0; i < sanitizer->thread_count; i++) {
        clock_clear(&sanitizer->threads[i].clock);
        list_clear(&sanitizer->threads[i].polling_reads);
        list_clear(&sanitizer->threads[i].handovers);
        list_clear(&sanitizer->threads[i].missing_waits);
    }
    g_clear_pointer(&sanitizer->threads, g_free);
    g_hash_table_unref(sanitizer->reported);
    g_hash_table_unref(sanitizer->streams);
    g_hash_table_unref(sanitizer->buffers);
    queues_free(sanitizer->queues);
    lineages_free(sanitizer->lineages);
    signals_free(sanitizer->signals);
    fetched_free(sanitizer->fetched);
    counters_free(sanitizer->counters);
    deferred_clear(sanitizer);
}

void sanitizer_free(struct sanitizer *sanitizer) {
    if (!sanitizer)
        return;
    close_launch(sanitizer);
    histories_free(sanitizer->histories);
    for (uint32_t number = 1; number < sanitizer->accesses.end; number++)
        moment_clear(&access_at(sanitizer, number)->moment);
    pool_clear(&sanitizer->accesses);
    call_sites_clear(&sanitizer->call_sites);
    g_hash_table_unref(sanitizer->maps);
    g_free(sanitizer);
}

/* That takes a search for each transfer, which a few completions are not worth. */
static bool sweeps_completions(const struct sanitizer *sanitizer) {
    return sanitizer->new_completions >= sanitizer->collect_at / ITEMS_PER_COMPLETION;
}

static void keep(struct sanitizer *sanitizer, uint32_t number) {
    while (pool_mark(&sanitizer->accesses, number)) {
        struct access *access = access_at(sanitizer, number);
        access->history = 0; /* that history may be reclaimed now */
        if (access->call_site->map != sanitizer->map)
            g_hash_table_add(sanitizer->live_maps, (void *)access->call_site->map);
        else if (access_is_transfer(access) && sweeps_completions(sanitizer))
            order_keep(sanitizer, access);
        number = access->sibling;
    }
}

size_t sanitizer_item_count(const struct sanitizer *sanitizer) {
    return (size_t)sanitizer->accesses.count + histories_count(sanitizer->histories);
}

static gboolean is_unused(void *map, void *unused, void *live_maps) {
    (void)unused;
    return !g_hash_table_contains(live_maps, map);
}

/* The next comes when as much work has been done as this one took, or later if most was live. */
static void collect(struct sanitizer *sanitizer) {
    g_autoptr(GHashTable) live_maps = sanitizer->live_maps = g_hash_table_new(NULL, NULL);
    g_hash_table_add(live_maps, (void *)sanitizer->map);
    size_t before = sanitizer_item_count(sanitizer);
    size_t shadow_words = histories_collect(sanitizer, keep);
    signals_collect(sanitizer, keep);
    fetched_collect(sanitizer, keep);
    counters_collect(sanitizer, keep);
    buffers_collect(sanitizer, keep);
    lineages_collect(sanitizer, keep);
    for (unsigned i = 0; i < sanitizer->thread_count; i++) {
        keep(sanitizer, sanitizer->threads[i].multicast);
        thread_end_interval(&sanitizer->threads[i]);
    }
    pool_sweep(&sanitizer->accesses);
    if (sweeps_completions(sanitizer))
        order_sweep(sanitizer);
    if (g_hash_table_size(live_maps) < g_hash_table_size(sanitizer->maps)) {
        call_sites_keep_only(&sanitizer->call_sites, live_maps);
        g_hash_table_foreach_remove(sanitizer->maps, is_unused, live_maps);
    }
    sanitizer->maps_kept = g_hash_table_size(sanitizer->maps);
    size_t live = sanitizer_item_count(sanitizer);
    sanitizer->collect_at = (2 * live > before ? 4 : 2) * live +
                            shadow_words / SHADOW_WORDS_PER_ITEM + FIRST_COLLECTION;
}

static void on_fault(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct fault_event *fault) {
    if (fault->fault == FAULT_WAITS_FOR_SEMAPHORE)
        signals_on_stuck(sanitizer, thread, fault);
    else if (fault->fault == FAULT_WAITS_FOR_CB)
        buffers_on_stuck(sanitizer, thread, fault);
}

static void dispatch(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct event *event) {
    switch (event->type) {
    case EVENT_ACCESS:
        loads_on_access(sanitizer, thread, (const struct access_event *)event);
        break;
    case EVENT_POLL:
        loads_on_poll(sanitizer, thread, (const struct poll_event *)event);
        break;
    case EVENT_COPY:
        loads_on_copy(sanitizer, thread, (const struct copy_event *)event);
        break;
    case EVENT_ISSUE:
        transfers_on_issue(sanitizer, thread, (const struct issue_event *)event);
        break;
    case EVENT_LAND:
        signals_on_land(sanitizer, thread, (const struct land_event *)event);
        break;
    case EVENT_NOC_WAIT:
        order_on_wait(sanitizer, thread, (const struct noc_wait_event *)event);
        break;
    case EVENT_CB:
        buffers_on_call(sanitizer, thread, (const struct cb_event *)event);
        break;
    case EVENT_CB_COUNTER:
        buffers_on_counter(sanitizer, thread, (const struct cb_counter_event *)event);
        break;
    case EVENT_SEMAPHORE:
        signals_on_call(sanitizer, thread, (const struct semaphore_event *)event);
        break;
    case EVENT_POST:
        queues_on_post(sanitizer, thread, (const struct post_event *)event);
        break;
    case EVENT_STEP:
        queues_on_step(sanitizer, thread, &((const struct step_event *)event)->step);
        break;
    case EVENT_SYNC:
        queues_on_sync(thread);
        break;
    case EVENT_MAIL:
        queues_on_mail(sanitizer, thread, (const struct mail_event *)event);
        break;
    case EVENT_ENTER:
        thread->frame = thread_call_site(sanitizer, thread, event->site);
        break;
    case EVENT_LEAVE:
        thread->frame = thread->frame->caller ? thread->frame->caller : thread->frame;
        break;
    default:
        on_fault(sanitizer, thread, (const struct fault_event *)event);
    }
}

static void hear(void *context, const struct event *event, uint64_t index) {
    struct sanitizer *sanitizer = context;
    if (event->agent >= sanitizer->map->agent_count)
        return;
    if (sanitizer_item_count(sanitizer) >= sanitizer->collect_at)
        collect(sanitizer);
    sanitizer->event = index;
    dispatch(sanitizer, &sanitizer->threads[event->agent], event);
}

static struct thread_state *thread_init(struct sanitizer *sanitizer, unsigned number,
                                        unsigned agent) {
    const struct launch_map *map = sanitizer->map;
    struct thread_state *thread = &sanitizer->threads[number];
    *thread = (struct thread_state){.agent = &map->agents[agent],
                                    .frame = call_sites_root(&sanitizer->call_sites, map, agent),
                                    .interval = 1};
    clock_init(&thread->clock, number, sanitizer->thread_count);
    return thread;
}

static void threads_init(struct sanitizer *sanitizer) {
    const struct launch_map *map = sanitizer->map;
    sanitizer->thread_count = map->agent_count;
    for (unsigned agent = 0; agent < map->risc_count; agent++)
        sanitizer->thread_count += risc_is_trisc(map->agents[agent].kernel->risc);
    sanitizer->threads = g_new(struct thread_state, sanitizer->thread_count + 1);
    for (unsigned agent = 0, next_queue = map->agent_count; agent < map->agent_count; agent++) {
        struct thread_state *thread = thread_init(sanitizer, agent, agent);
        if (agent < map->risc_count && risc_is_trisc(thread->agent->kernel->risc))
            thread->queue = thread_init(sanitizer, next_queue++, agent);
    }
}

/* The launch before stays open until now, for the findings of tensors that are read after it. */
static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct sanitizer *sanitizer = context;
    close_launch(sanitizer);
    g_hash_table_add(sanitizer->maps, (void *)launch_map_ref(map));
    sanitizer->map = map;
    sanitizer->request = request;
    threads_init(sanitizer);
    sanitizer->reported = g_hash_table_new(NULL, NULL);
    sanitizer->streams = order_streams_new();
    sanitizer->buffers = buffers_new();
    sanitizer->queues = queues_new(map);
    sanitizer->lineages = lineages_new(map);
    sanitizer->signals = signals_new(sanitizer);
    sanitizer->fetched = fetched_new();
    sanitizer->counters = counters_new();
    sanitizer->pieces_followed = 0;
    unwritten_mark_host_writes(sanitizer);
    if (g_hash_table_size(sanitizer->maps) > 2 * sanitizer->maps_kept + FIRST_MAP_COLLECTION)
        collect(sanitizer);

    uint32_t types = EVENT_BIT(EVENT_ACCESS) | EVENT_BIT(EVENT_COPY) | EVENT_BIT(EVENT_ISSUE) |
                     EVENT_BIT(EVENT_LAND) | EVENT_BIT(EVENT_NOC_WAIT) | EVENT_BIT(EVENT_CB) |
                     EVENT_BIT(EVENT_SEMAPHORE) | EVENT_BIT(EVENT_ENTER) | EVENT_BIT(EVENT_LEAVE) |
                     EVENT_BIT(EVENT_POLL) | EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_POST) |
                     EVENT_BIT(EVENT_STEP) | EVENT_BIT(EVENT_SYNC) | EVENT_BIT(EVENT_MAIL) |
                     EVENT_BIT(EVENT_CB_COUNTER);
    request->flags |= LAUNCH_LOG | LAUNCH_WATCH;
    launch_request_listen(request, (struct listener){types, hear, sanitizer});
    return true;
}

struct observer sanitizer_observer(struct sanitizer *sanitizer, bool strict,
                                   cradle_report *report) {
    sanitizer->strict = strict;
    sanitizer->report = report;
    return (struct observer){.begin = begin, .context = sanitizer};
}

static struct place *find_issue(void *context, const struct open_transfer *open, const char *role) {
    const struct thread_state *thread = &((struct sanitizer *)context)->threads[open->agent];
    for (unsigned action = 0; action < TRANSFER_ACTIONS; action++) {
        const struct call_site *call_site = thread->issuers[open->noc][open->trid][action];
        if (call_site && call_site->site == open->site)
            return call_site_place(call_site, role);
    }
    return NULL;
}

struct issue_finder sanitizer_issue_finder(struct sanitizer *sanitizer) {
    return (struct issue_finder){find_issue, sanitizer};
}
