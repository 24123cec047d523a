#include "host/analysis/timeline/labels.h"

#include "host/base/json.h"
#include "host/report/names.h"

/* A RISC's own track is followed by one for each batch, or by its queue's. */
enum { TRACKS_PER_RISC = 1 + CRADLE_NOCS * FLOW_KINDS };

const char *label_flow(enum flow_kind kind) {
    static const char *const NAMES[FLOW_KINDS] = {
        [FLOW_READ] = "read", [FLOW_WRITE] = "write", [FLOW_INCREMENT] = "increment"};
    return NAMES[kind];
}

const char *label_channel_wait(enum tensix_channel channel) {
    static const char *const NAMES[CHANNEL_FIRST_SEMAPHORE] = {
        [CHANNEL_SOURCES] = "waits for operands",
        [CHANNEL_COMMITTED] = "waits for a commit of DST",
        [CHANNEL_RELEASED] = "waits for a release of DST",
        [CHANNEL_MATHS_READY] = "waits for the maths thread",
    };
    return channel < CHANNEL_FIRST_SEMAPHORE ? NAMES[channel] : "waits for a Tensix semaphore";
}

char *label_buffer_wait(bool for_room, unsigned index) {
    return g_strdup_printf("waits for %s CB %u", for_room ? "room in" : "pages of", index);
}

char *label_word_wait(const struct launch_map *map, unsigned core, uint32_t address) {
    g_autofree char *name = address_name(map, core, address);
    return g_strconcat("waits for ", name, NULL);
}

struct trace_track label_risc(FILE *stream, const struct launch_map *map,
                              const struct agent *agent) {
    const struct trace_track track = {agent->core, agent->kernel->risc * TRACKS_PER_RISC};
    g_autofree char *core = node_name(map, agent->core);
    record_core_name(stream, agent->core, core);
    record_track_name(stream, track, risc_name(agent->kernel->risc));
    return track;
}

json_t *label_site(const struct agent *agent, uint32_t site) {
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(agent->image, site, &frames);
    if (frames.count == 0)
        return json_object();
    const struct frame *frame = &frames.items[0];
    g_autofree char *file = g_path_get_basename(frame->file);
    g_autofree char *line = g_strdup_printf("%s:%u", file, frame->line);
    return json_pack("{s:o}", "line", json_of_text(line));
}

void label_peer(json_t *details, const struct launch_map *map, uint32_t op, unsigned node,
                uint32_t bytes) {
    g_autofree char *peer = op & CRADLE_MULTICAST ? g_strdup("multicast") : node_name(map, node);
    json_object_update_new(details,
                           json_pack("{s:I, s:s}", "bytes", (json_int_t)bytes, "peer", peer));
}
