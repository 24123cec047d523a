/* Makes places from addresses in an agent's code. */
#include "host/report/place.h"

static struct place *place_new(const struct launch_map *map, const struct agent *agent,
                               const char *role) {
    struct place *place = g_new0(struct place, 1);
    place->cores = (struct core_list){1, {(uint8_t)agent->core}};
    place->grid_width = map->chip->width;
    place->risc = agent->kernel ? agent->kernel->risc : RISC_STAND_IN;
    place->role = g_strdup(role);
    return place;
}

/* Where no line of code is known, the place is the kernel's file, or the stand-in's entry. */
static struct place *with_a_frame(struct place *place, const struct agent *agent) {
    if (place->frames.count > 0)
        return place;
    struct frame frame = {0};
    if (agent->kernel) {
        frame.file = g_intern_string(agent->kernel->path);
    } else {
        frame.file = agent->stand_in->origin.file;
        frame.line = agent->stand_in->origin.line;
    }
    list_add(&place->frames, frame);
    return place;
}

struct place *place_at_sites(const struct launch_map *map, unsigned agent, const uint32_t *sites,
                             size_t site_count, const char *role) {
    const struct agent *owner = &map->agents[agent];
    struct place *place = place_new(map, owner, role);
    for (size_t i = 0; owner->image && i < site_count; i++) {
        if (image_frames_at(owner->image, sites[i], &place->frames))
            break;
    }
    return with_a_frame(place, owner);
}

struct place *place_of_fault(const struct launch_map *map, const struct fault_event *event,
                             const char *role) {
    const struct agent *owner = &map->agents[event->event.agent];
    if (!owner->image || event->registers[REGISTER_PC] == 0)
        return place_at_sites(map, event->event.agent, &event->event.site, 1, role);

    struct place *place = place_new(map, owner, role);
    size_t local_ram_bytes = event->event.words * sizeof(uint32_t) - sizeof *event;
    image_unwind(owner->image, event->event.site, event->registers, (const uint8_t *)(event + 1),
                 local_ram_bytes, &place->frames);
    return with_a_frame(place, owner);
}

struct place *place_copy(const struct place *place) {
    struct place *copy = g_memdup2(place, sizeof *place);
    copy->role = g_strdup(place->role);
    copy->frames = (struct frame_list){0};
    FOR_EACH (frame, place->frames)
        list_add(&copy->frames, frame);
    return copy;
}

void place_free(struct place *place) {
    list_clear(&place->frames);
    g_free(place->role);
    g_free(place);
}

bool place_same_lines(const struct place *place, const struct place *other) {
    if (place->frames.count != other->frames.count)
        return false;
    for (unsigned depth = 0; depth < place->frames.count; depth++) {
        const struct frame *ours = place_frame(place, depth), *theirs = place_frame(other, depth);
        if (ours->file != theirs->file || ours->line != theirs->line)
            return false;
    }
    return true;
}

guint place_hash_lines(const struct place *place) {
    guint hash = 0;
    FOR_EACH (frame, place->frames)
        hash = (hash * 65599 + g_direct_hash(frame.file)) * 65599 + frame.line;
    return hash;
}

void place_add_cores(struct place *place, const struct place *other) {
    for (unsigned i = 0; i < other->cores.count; i++) {
        if (core_list_find(&place->cores, other->cores.cores[i]) < 0)
            place->cores.cores[place->cores.count++] = other->cores.cores[i];
    }
}
