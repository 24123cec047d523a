/*
 * A finding: one fault of a kernel, with every place that is involved in it.
 *
 * Make one with finding_new(), add its places and notes, and hand it to report_add(). That may
 * merge it into another and free it, so use only the pointer that comes back.
 */
#pragma once

#include "host/model/program/finding_kind.h"
#include "host/report/names.h"
#include "host/report/place.h"

#define NO_EVENT UINT64_MAX

struct finding {
    enum finding_kind kind;
    bool warning;
    char *message;            /* one plain sentence */
    struct place_list places; /* owned; the first is the cause */
    GPtrArray *notes;         /* further lines */
    char *help;               /* the likely one, or NULL */
    struct origin origin;     /* the line of the case to name if there is no place; may be empty */
    GQuark cause;             /* shared with the findings that the same change would fix, or 0 */
    GQuark brings_about[2];   /* conditions (consequences.h), or 0 */
    GQuark shows[2];          /* those of which it may be just a consequence */

    bool varies;        /* it stands for several, and the message has the figures of the first */
    bool fatal;         /* a RISC could not go on, so no waiver drops it */
    bool partly_placed; /* its places account for only some of it, so no waiver drops it */
    bool of_transfer;   /* the engine found it in a request, maybe after its RISC had moved on */
    bool expected;      /* by the case, or a consequence of one that is */

    /* Where a debugger should stop to show it. The first place sets the first two. */
    unsigned program_index;
    unsigned agent;
    uint64_t event;
};

struct finding_list LIST_OF(struct finding *);

struct finding *finding_new(enum finding_kind kind, const char *format, ...) G_GNUC_PRINTF(2, 3);
struct finding *finding_copy(const struct finding *finding);
void finding_free(struct finding *finding);
void finding_set_message(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/*
 * Adds the place of an agent. `sites` holds an address in its code, and then, as far as they are
 * known, those of the calls that led there.
 */
void finding_add_place(struct finding *finding, const struct launch_map *map, unsigned agent,
                       const uint32_t *sites, size_t site_count, const char *role);

/* The same, from a place that is already made. Takes it. */
void finding_take_place(struct finding *finding, const struct launch_map *map, unsigned agent,
                        struct place *place);
void finding_add_note(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds address_hint() and address_sharers(), where they have something to say. */
void finding_add_hint(struct finding *finding, const struct launch_map *map, unsigned node,
                      uint32_t address);
void finding_set_help(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the two are of one kind and severity, and have the same lines in any order. */
bool finding_repeats(const struct finding *finding, const struct finding *other);

/* The same for findings that repeat each other. */
guint finding_hash(const struct finding *finding);

/* Adds the cores of `other`, and frees it. */
void finding_merge(struct finding *finding, struct finding *other);
