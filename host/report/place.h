/* Places: the lines of the user's code that a finding points at. */
#pragma once

#include "host/launch/map.h"

/* One line of the user's code, with its callers, as run by one RISC of some cores. */
struct place {
    struct core_list cores; /* in the order in which they came to it */
    unsigned grid_width;
    enum risc risc;
    struct frame_list frames; /* innermost first, never empty; a stand-in's is in the case */
    char *role;               /* what happens there: "the read is issued here" */
};

struct place_list LIST_OF(struct place *);

/* `sites` holds an address in the agent's code, and then those of the calls that led there. */
struct place *place_at_sites(const struct launch_map *map, unsigned agent, const uint32_t *sites,
                             size_t site_count, const char *role);

/* With every caller if the event has registers, otherwise with those that were inlined. */
struct place *place_of_fault(const struct launch_map *map, const struct fault_event *event,
                             const char *role);
struct place *place_copy(const struct place *place);
void place_free(struct place *place);

typedef struct place Place;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Place, place_free)

static inline const struct frame *place_frame(const struct place *place, unsigned depth) {
    return &place->frames.items[depth];
}

static inline struct origin frame_origin(const struct frame *frame) {
    return (struct origin){frame->file, frame->line};
}

bool place_same_lines(const struct place *place, const struct place *other);
guint place_hash_lines(const struct place *place);
void place_add_cores(struct place *place, const struct place *other);
