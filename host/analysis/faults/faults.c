/* Listens to a launch, and makes a finding or an error of each fault. */
#include "host/analysis/faults/faults.h"

#include "host/analysis/faults/explain.h"
#include "host/analysis/faults/hang.h"
#include "host/analysis/faults/image_faults.h"
#include "host/launch/residency.h"

struct agent_record {
    char *note;              /* of its last failed ASSERT, or feature that is not modelled */
    struct finding *latest;  /* the report's */
    bool broke_compute_rule; /* and no waiver can excuse it */
};

struct fault_reader {
    const struct launch_map *map;
    cradle_report *report;
    struct hang *hang;
    struct agent_record *agents;
    GHashTable *left_over; /* the report's finding for each struct stand_in */
    struct issue_finder finder;
    bool strict;
    struct fault_set waived;
    const struct left_trids *inherited_trids;
    struct left_trids *trids;
    bool wants_callers;
};

static struct fault_set faults_waived(struct pattern_list waivers) {
    struct fault_set faults = {0};
    for (enum fault fault = 0; fault < FAULT_COUNT; fault++) {
        bool goes_on = FAULT_RULES[fault].warning;
        FOR_EACH (waiver, waivers)
            goes_on |= FAULT_RULES[fault].kind == waiver.kind;
        if (goes_on)
            fault_set_add(&faults, fault);
    }
    return faults;
}

/* The engine knows the host's window only as a tile with no memory. */
static bool names_pcie(const struct launch_map *map, const struct fault_event *event) {
    struct xy pcie = map->chip->board->pcie_tile;
    uint32_t tile = event->request.remote_high >> CRADLE_TILE_SHIFT & CRADLE_TILE_MASK;
    return event->fault == FAULT_NO_SUCH_TILE && !(event->request.op & CRADLE_MULTICAST) &&
           tile == ((uint32_t)pcie.y << CRADLE_COORDINATE_BITS | pcie.x);
}

static void end_with_error(struct fault_reader *reader, const struct fault_event *event) {
    GError *error = NULL;
    if (event->fault == FAULT_FIRMWARE) {
        fail_broken(&error, "Cradle's firmware failed: cause %u at 0x%x, value 0x%x",
                    event->detail[0], event->detail[1], event->detail[2]);
    } else {
        g_autoptr(Place) place = place_of_fault(reader->map, event, NULL);
        struct origin origin = frame_origin(place_frame(place, 0));
        g_autofree char *command =
            event->fault == FAULT_TENSIX_NOT_MODELLED ? explain_unmodelled_command(event) : NULL;
        reader->agents[event->event.agent].latest = NULL; /* no finding is what stopped it */
        if (event->fault == FAULT_TENSOR_NOT_HELD)
            residency_fail_not_resident(reader->map, event->detail[0], origin, &error);
        else if (event->fault == FAULT_RAW_REGISTER &&
                 event->detail[0] - CRADLE_FABRIC_BASE < CRADLE_FABRIC_BYTES)
            fail_at(&error, origin, "Cradle does not model fabric");
        else if (event->fault == FAULT_RAW_REGISTER)
            fail_at(&error, origin, "Cradle does not model this use of the NOC register at 0x%x",
                    event->detail[0]);
        else if (command)
            fail_at(&error, origin, "Cradle does not model %s", command);
        else if (event->fault == FAULT_NO_SUCH_TILE)
            fail_at(&error, origin,
                    "Cradle does not model PCIe, whose tile is in the NOC address 0x%x%08x",
                    event->request.remote_high, event->request.remote_low);
        else
            fail_at(&error, origin, "Cradle does not model %s",
                    reader->agents[event->event.agent].note ?: "this call");
    }
    report_fail(reader->report, error);
}

/* The report keeps mismatches apart, but one stand-in's on many cores are one. */
static void add_left_over(struct fault_reader *reader, const struct stand_in *stand_in,
                          struct finding *finding) {
    struct finding *earlier = g_hash_table_lookup(reader->left_over, stand_in);
    if (earlier)
        finding_merge(earlier, finding);
    else
        g_hash_table_insert(reader->left_over, (void *)stand_in,
                            report_add(reader->report, finding));
}

static struct place *place_to_blame(const struct fault_reader *reader,
                                    const struct fault_event *event) {
    const struct fault_rule *rule = &FAULT_RULES[event->fault];
    struct place *place = NULL;
    if (event->fault >= FAULT_OPEN_READS && event->fault <= FAULT_OPEN_INCREMENTS &&
        reader->finder.find) {
        const struct open_transfer open = {event->event.agent, event->detail[0] % CRADLE_NOCS,
                                           event->detail[2] % CRADLE_TRANSACTION_IDS,
                                           event->event.site};
        place = reader->finder.find(reader->finder.context, &open, rule->role);
    }
    if (event->fault == FAULT_DST_LEFT && event->detail[0]) /* a return has no line */
        place = place_at_sites(reader->map, event->event.agent, event->detail, 1, rule->role);
    return place ?: place_of_fault(reader->map, event, rule->role);
}

/* A transfer or a command, which the engine gets to after its kernel has moved on. */
static bool is_of_posted(const struct fault_event *event) {
    return event->fault < FAULT_CHAIN_OPEN ||
           (event->fault >= FAULT_DST_ORDER && event->fault < FAULT_TENSIX_NOT_MODELLED &&
            event->request.site != 0);
}

static void add_finding(struct fault_reader *reader, const struct fault_event *event,
                        uint64_t index) {
    const struct fault_rule *rule = &FAULT_RULES[event->fault];
    unsigned agent = event->event.agent;
    struct fault_context context = {
        reader->map,   &reader->map->agents[agent],         event,
        event->detail, reader->agents[agent].note ?: "...", reader->inherited_trids};
    struct finding *finding = finding_new(rule->kind, "%s", KIND_NAMES[rule->kind]);
    finding->warning = rule->warning;
    finding->event = index;
    finding->of_transfer = is_of_posted(event);
    finding_set_help(finding, "%s", rule->help);
    finding_take_place(finding, reader->map, agent, place_to_blame(reader, event));
    rule->explain(&context, finding);
    if (context.agent->stand_in)
        add_left_over(reader, context.agent->stand_in, finding);
    else
        reader->agents[agent].latest = report_add(reader->report, finding);
}

static bool lacks_callers(const struct launch_map *map, const struct fault_event *event) {
    const struct image *image = map->agents[event->event.agent].image;
    AUTO_LIST struct frame_list frames = {0};
    return is_of_posted(event) && event->registers[REGISTER_PC] == 0 && image &&
           !image_frames_at(image, event->event.site, &frames);
}

/* Returns the id. */
static unsigned keep_trid(struct fault_reader *reader, const struct fault_event *event) {
    g_autoptr(Place) place = place_of_fault(reader->map, event, NULL);
    const struct left_trid left = {event->detail[2] % CRADLE_TRANSACTION_IDS,
                                   frame_origin(place_frame(place, 0))};
    unsigned core = reader->map->agents[event->event.agent].core;
    if (reader->trids)
        reader->trids
            ->at[core][event->detail[0] % CRADLE_NOCS][event->detail[1] % CRADLE_COMMAND_BUFFERS] =
            left;
    return left.id;
}

/*
 * A compute kernel's threads each check their own half of an operation, so one slip may stop two or
 * three of them, at different lines. The first to notice speaks for its core.
 */
static bool is_echo(struct fault_reader *reader, const struct fault_event *event) {
    enum finding_kind kind = FAULT_RULES[event->fault].kind;
    if (kind != KIND_DST_PROTOCOL && kind != KIND_COMPUTE_INIT && kind != KIND_DATA_FORMAT)
        return false;
    const struct agent *agents = reader->map->agents;
    unsigned agent = event->event.agent;
    for (unsigned other = 0; other < reader->map->agent_count; other++) {
        if (reader->agents[other].broke_compute_rule && agents[other].core == agents[agent].core)
            return true;
    }
    reader->agents[agent].broke_compute_rule =
        !FAULT_RULES[event->fault].warning && !fault_set_has(&reader->waived, event->fault);
    return false;
}

static void on_fault(struct fault_reader *reader, const struct fault_event *event, uint64_t index) {
    const struct fault_rule *rule = &FAULT_RULES[event->fault];
    if (event->fault == FAULT_TRID_LEFT && keep_trid(reader, event) == 0)
        return;
    if ((rule->strict && !reader->strict) || is_echo(reader, event))
        return;
    if (rule->kind == FAULT_NO_KIND || names_pcie(reader->map, event)) {
        end_with_error(reader, event);
    } else if (!rule->explain) {
        hang_add_waiter(reader->hang, event, rule->kind, index);
    } else {
        add_finding(reader, event, index);
        reader->wants_callers |= lacks_callers(reader->map, event);
    }
}

static char *note_text(const struct note_event *event) {
    size_t room = event->event.words * sizeof(uint32_t) - sizeof *event;
    return g_strndup((const char *)(event + 1), MIN(event->bytes, room));
}

static void on_note(struct fault_reader *reader, const struct note_event *event) {
    struct agent_record *agent = &reader->agents[event->event.agent];
    if (event->note == CRADLE_NOTE_WAYPOINT) {
        hang_take_waypoint(reader->hang, event->event.agent, note_text(event));
    } else if (event->note == CRADLE_NOTE_ASSERT || event->note == CRADLE_NOTE_NOT_MODELLED) {
        g_free(agent->note);
        agent->note = note_text(event);
    }
}

static void on_summary(struct fault_reader *reader, const struct summary_event *event) {
    struct finding *latest = reader->agents[event->event.agent].latest;
    if (latest && event->outcome == RISC_FAULTED)
        latest->fatal = true;
    if (event->outcome == RISC_EXITED)
        image_faults_check_local_ram(reader->map, event->event.agent, event->stack_bytes,
                                     reader->report);
}

static void hear(void *context, const struct event *event, uint64_t index) {
    struct fault_reader *reader = context;
    if (event->type == EVENT_FAULT)
        on_fault(reader, (const struct fault_event *)event, index);
    else if (event->type == EVENT_NOTE)
        on_note(reader, (const struct note_event *)event);
    else if (event->type == EVENT_SUMMARY)
        on_summary(reader, (const struct summary_event *)event);
    if (event->type == EVENT_SUMMARY || event->type == EVENT_CB_STATE)
        hang_add_state(reader->hang, event);
}

struct fault_reader *fault_reader_new(const struct launch_map *map, cradle_report *report) {
    struct fault_reader *reader = g_new0(struct fault_reader, 1);
    reader->map = map;
    reader->report = report;
    reader->hang = hang_new(map);
    reader->agents = g_new0(struct agent_record, map->agent_count);
    reader->left_over = g_hash_table_new(NULL, NULL);
    return reader;
}

struct listener fault_reader_listener(struct fault_reader *reader) {
    uint32_t types = EVENT_BIT(EVENT_FAULT) | EVENT_BIT(EVENT_NOTE) | EVENT_BIT(EVENT_CB_STATE) |
                     EVENT_BIT(EVENT_SUMMARY);
    return (struct listener){types, hear, reader};
}

void fault_reader_finish(struct fault_reader *reader) {
    struct finding *hang = hang_finish(reader->hang);
    if (hang)
        report_add(reader->report, hang);
    for (unsigned agent = 0; agent < reader->map->agent_count; agent++)
        g_free(reader->agents[agent].note);
    g_free(reader->agents);
    g_hash_table_unref(reader->left_over);
    g_free(reader);
}

/* The plugin ends the launch there, with no fault. Its verdict must not be a pass. */
static void fail_on_stray_store(void *report, const struct event *event, uint64_t index) {
    (void)index;
    GError *error = NULL;
    if (((const struct access_event *)event)->form != FORM_STRAY)
        return;
    fail_broken(&error, "a kernel stored to Cradle's own memory; the sanitizer says where");
    report_fail(report, error);
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct fault_analysis *analysis = context;
    analysis->reader = fault_reader_new(map, analysis->report);
    analysis->reader->finder = analysis->finder;
    analysis->reader->strict = analysis->strict;
    analysis->reader->inherited_trids = request->trids;
    analysis->reader->trids = analysis->trids;
    request->waived = analysis->reader->waived = faults_waived(analysis->waivers);
    launch_request_listen(request, fault_reader_listener(analysis->reader));
    if (!analysis->finder.find) /* there is no sanitizer, but an estimate watches stores too */
        launch_request_listen(request, (struct listener){EVENT_BIT(EVENT_ACCESS),
                                                         fail_on_stray_store, analysis->report});
    return true;
}

static void end(void *context) {
    struct fault_analysis *analysis = context;
    analysis->wants_callers = analysis->reader->wants_callers;
    g_clear_pointer(&analysis->reader, fault_reader_finish);
}

struct observer faults_observer(struct fault_analysis *analysis) {
    return (struct observer){begin, end, analysis};
}
