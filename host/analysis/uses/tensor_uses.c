#include "host/analysis/uses/tensor_uses.h"

#include "abi/port.h"
#include "host/model/program/listed.h"

/* A tensor's bytes in one node. */
struct tensor_span {
    uint32_t start;
    uint32_t end;
    const struct tensor *tensor;
    unsigned uses; /* so far */
    bool is_unlisted;
};

struct tensor_span_list LIST_OF(struct tensor_span);

struct tensor_uses {
    cradle_report *report;
    GHashTable *of_tensors;

    /* While the launch runs. */
    const struct launch_map *map;
    struct tensor_span_list spans[NODE_COUNT]; /* by address */
    struct word_list *calls;                   /* each agent's, the outermost first */
    GHashTable *reported;                      /* of an agent and its chain of sites */
    uint64_t event;
};

/* `count` pieces of `size` bytes, each `stride` above the one before. */
struct access {
    const char *noun;
    enum tensor_use use;
    unsigned node;
    uint32_t address;
    uint32_t size;
    uint32_t stride;
    uint32_t count;
};

static void warn(struct tensor_uses *uses, const struct event *event, const struct access *access,
                 const struct tensor *tensor) {
    const struct word_list calls = uses->calls[event->agent];
    uint32_t chain = event->site;
    FOR_EACH (call, calls)
        chain = chain * 65599 + call;
    if (!g_hash_table_add(uses->reported, GSIZE_TO_POINTER((size_t)event->agent << 32 | chain)))
        return;
    AUTO_LIST struct word_list sites = {0};
    list_add(&sites, event->site);
    for (unsigned i = calls.count; i-- > 0;)
        list_add(&sites, calls.items[i]);
    g_autofree char *described = tensor_describe(tensor);
    g_autofree char *role = g_strdup_printf("the %s is here", access->noun);
    struct finding *finding =
        finding_new(KIND_UNLISTED_TENSOR, "a %s %s tensor %s, which io_tensors does not list",
                    access->noun, access->use == USE_WRITE ? "changes" : "uses", described);
    finding->warning = true;
    finding_add_place(finding, uses->map, event->agent, sites.items, sites.count, role);
    finding_set_help(finding,
                     "check that its address, 0x%x, is not left from an earlier launch; if it is "
                     "meant, list the tensor",
                     tensor->address);
    finding->event = uses->event;
    report_add(uses->report, finding);
}

static void note_use(struct tensor_uses *uses, struct tensor_span *span, enum tensor_use use) {
    span->uses |= use;
    span->is_unlisted = program_omits_tensor(uses->map->program, span->tensor);
    g_hash_table_insert(uses->of_tensors, (void *)span->tensor,
                        GUINT_TO_POINTER(tensor_uses_of(uses, span->tensor) | use));
}

/* A stride may step over a whole tensor. */
static bool reaches(const struct access *access, const struct tensor_span *span) {
    uint64_t first_end = (uint64_t)access->address + access->size;
    if (first_end > span->start || access->stride == 0)
        return true;
    uint64_t steps = (span->start - first_end) / access->stride + 1;
    return access->address + steps * access->stride < span->end;
}

static unsigned first_ending_after(struct tensor_span_list spans, uint32_t address) {
    unsigned low = 0;
    for (unsigned high = spans.count; low < high;) {
        unsigned middle = (low + high) / 2;
        if (spans.items[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void note_access(struct tensor_uses *uses, const struct event *event, struct access access) {
    if (access.node >= NODE_COUNT)
        return;
    const struct tensor_span_list spans = uses->spans[access.node];
    uint64_t end =
        access.address + (uint64_t)(MAX(access.count, 1) - 1) * access.stride + access.size;
    for (unsigned i = first_ending_after(spans, access.address);
         i < spans.count && spans.items[i].start < end; i++) {
        struct tensor_span *span = &spans.items[i];
        if (!reaches(&access, span))
            continue;
        if (!(span->uses & access.use))
            note_use(uses, span, access.use);
        if (span->is_unlisted)
            warn(uses, event, &access, span->tensor);
    }
}

static struct access one_piece(const char *noun, bool writes, unsigned node, uint32_t address,
                               uint32_t size) {
    return (struct access){noun, writes ? USE_WRITE : USE_READ, node, address, size, 0, 1};
}

static void on_issue(struct tensor_uses *uses, const struct issue_event *issue, unsigned core) {
    bool reads = op_kind(issue->op) == CRADLE_READ;
    bool copies = reads || op_kind(issue->op) == CRADLE_WRITE;
    const char *noun = reads ? "read" : "write";
    note_access(uses, &issue->event,
                one_piece(noun, !reads, issue->node, issue->remote,
                          copies ? issue->size : sizeof(uint32_t)));
    if (copies)
        note_access(uses, &issue->event, one_piece(noun, reads, core, issue->local, issue->size));
}

static void on_access(struct tensor_uses *uses, const struct access_event *run, unsigned core) {
    bool stores = run->form != FORM_LOAD;
    struct access access =
        one_piece(stores ? "store" : "load", stores, core, run->address, run->size);
    access.count = run->count;
    access.stride = run->stride < 0 ? -(uint32_t)run->stride : (uint32_t)run->stride;
    if (run->stride < 0)
        access.address -= (run->count - 1) * access.stride;
    note_access(uses, &run->event, access);
}

/* A queue runs behind its RISC, whose calls by then are others. */
static void on_step(struct tensor_uses *uses, const struct step_event *event, unsigned core) {
    const struct step_memory *memory = &event->step.memory;
    bool packs = event->step.kind == STEP_PACK;
    if (!packs && event->step.kind != STEP_UNPACK)
        return;
    struct access access =
        one_piece(packs ? "pack" : "tile's unpack", packs, core, memory->address, memory->bytes);
    access.stride = memory->stride;
    access.count = memory->rows;
    struct word_list *calls = &uses->calls[event->event.agent];
    unsigned depth = calls->count;
    calls->count = 0;
    note_access(uses, &(struct event){.agent = event->event.agent, .site = event->step.site},
                access);
    calls->count = depth;
}

static void on_semaphore(struct tensor_uses *uses, const struct semaphore_event *call,
                         unsigned core) {
    bool sets = call->call == CRADLE_CALL_SEMAPHORE_SET;
    note_access(uses, &call->event,
                one_piece(sets ? "store" : "wait", sets, core, call->address, sizeof(uint32_t)));
}

static void on_copy(struct tensor_uses *uses, const struct copy_event *copy) {
    note_access(uses, &copy->event,
                one_piece("stand-in", false, copy->from_node, copy->from, copy->size));
    note_access(uses, &copy->event,
                one_piece("stand-in", true, copy->to_node, copy->to, copy->size));
}

static void on_event(void *context, const struct event *event, uint64_t index) {
    struct tensor_uses *uses = context;
    if (event->agent >= uses->map->agent_count)
        return;
    unsigned core = uses->map->agents[event->agent].core;
    struct word_list *calls = &uses->calls[event->agent];
    uses->event = index;
    switch (event->type) {
    case EVENT_ISSUE:
        on_issue(uses, (const struct issue_event *)event, core);
        break;
    case EVENT_ACCESS:
        on_access(uses, (const struct access_event *)event, core);
        break;
    case EVENT_POLL:
        note_access(uses, event,
                    one_piece("load", false, core, ((const struct poll_event *)event)->address, 1));
        break;
    case EVENT_STEP:
        on_step(uses, (const struct step_event *)event, core);
        break;
    case EVENT_SEMAPHORE:
        on_semaphore(uses, (const struct semaphore_event *)event, core);
        break;
    case EVENT_COPY:
        on_copy(uses, (const struct copy_event *)event);
        break;
    case EVENT_ENTER:
        list_add(calls, event->site);
        break;
    default:
        calls->count -= calls->count > 0;
    }
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct tensor_uses *uses = context;
    uses->map = map;
    uses->calls = g_new0(struct word_list, map->agent_count);
    uses->reported = g_hash_table_new(NULL, NULL);
    for (unsigned node = 0; node < NODE_COUNT; node++) {
        FOR_EACH (region, map->regions[node]) {
            if (region.kind == REGION_TENSOR || region.kind == REGION_SCRATCH)
                list_add(&uses->spans[node],
                         (struct tensor_span){region.start, region.end, .tensor = region.tensor});
        }
    }
    uint32_t types = EVENT_BIT(EVENT_ISSUE) | EVENT_BIT(EVENT_ACCESS) | EVENT_BIT(EVENT_POLL) |
                     EVENT_BIT(EVENT_STEP) | EVENT_BIT(EVENT_SEMAPHORE) | EVENT_BIT(EVENT_COPY) |
                     EVENT_BIT(EVENT_ENTER) | EVENT_BIT(EVENT_LEAVE);
    launch_request_listen(request, (struct listener){types, on_event, uses});
    return true;
}

static void end(void *context) {
    struct tensor_uses *uses = context;
    for (unsigned node = 0; node < NODE_COUNT; node++)
        list_clear(&uses->spans[node]);
    for (unsigned agent = 0; agent < uses->map->agent_count; agent++)
        list_clear(&uses->calls[agent]);
    g_free(uses->calls);
    g_hash_table_unref(uses->reported);
}

struct tensor_uses *tensor_uses_new(cradle_report *report) {
    struct tensor_uses *uses = g_new0(struct tensor_uses, 1);
    uses->report = report;
    uses->of_tensors = g_hash_table_new(NULL, NULL);
    return uses;
}

void tensor_uses_free(struct tensor_uses *uses) {
    g_hash_table_unref(uses->of_tensors);
    g_free(uses);
}

struct observer tensor_uses_observer(struct tensor_uses *uses) {
    return (struct observer){begin, end, uses};
}

unsigned tensor_uses_of(const struct tensor_uses *uses, const struct tensor *tensor) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(uses->of_tensors, tensor));
}
