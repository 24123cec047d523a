/* A finding: one fault of the kernel, with every place that has a part in it. */
#pragma once

#include "host/launch/scene.h"

#define NO_EVENT UINT64_MAX

/* One line of the user's code, with its callers, as run by one RISC of some cores. */
struct place {
    struct core_list cores;
    enum risc risc;
    GArray *frames; /* struct frame, innermost first; a stand-in's is its line in the case */
    char *role;     /* what happens there: "the read is issued here" */
};

struct finding {
    enum finding_kind kind;
    bool warning;
    char *message;     /* one plain sentence */
    GPtrArray *places; /* struct place; the first is the one to blame */
    GPtrArray *notes;  /* further lines */
    char *mend;        /* the likely one, or NULL */

    /* Where a debugger should stop to show it. */
    unsigned program_index;
    unsigned agent;
    uint64_t event;
};

struct finding *finding_new(enum finding_kind kind, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_free(struct finding *finding);

/*
 * Adds the place of an agent. `sites` holds an address in its code, and then, as far as they are
 * known, those of the calls that led there.
 */
void finding_add_place(struct finding *finding, const struct scene *scene, unsigned agent,
                       const uint32_t *sites, size_t site_count, const char *role);
void finding_add_note(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_set_mend(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "CB 16 page 2, +64", "fused_rm page 41", "semaphore 1"; a plain address if it has no name. */
char *address_name(const struct scene *scene, unsigned node, uint32_t address);
