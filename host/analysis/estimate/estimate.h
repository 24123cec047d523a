/* The estimate: a report's section with the time on a card. docs/estimating.md has the format. */
#pragma once

#include "host/analysis/estimate/torus.h"
#include "host/report/report.h"

/* What a RISC, or the critical path, spends a cycle on. From TIME_PAGES on, it waits for others. */
enum time_kind {
    TIME_INSTRUCTIONS,
    TIME_TILES,
    TIME_ISSUE, /* stalled, until its last packet has started to leave */
    TIME_BARRIER,
    TIME_PAGES,
    TIME_ROOM,
    TIME_SIGNAL,  /* on the critical path: the signal's flight */
    TIME_THREADS, /* of the compute kernel: for operands, DST or mail */
    TIME_KINDS,
};

struct time_name {
    const char *key;
    const char *phrase;
};

extern const struct time_name TIME_NAMES[TIME_KINDS];

/* All of one RISC's zones of that name. */
struct zone_estimate {
    const char *name; /* interned */
    uint64_t count;
    uint64_t cycles;
};

struct risc_estimate {
    unsigned core;
    enum risc risc;
    unsigned kernel;         /* its position in the program */
    const char *kernel_name; /* interned */
    uint64_t cycles;
    uint64_t spent[TIME_KINDS];
    struct zone_estimate_list LIST_OF(struct zone_estimate) zones;
};

/* A zone, on the RISC that spends longest in it. */
struct longest_zone {
    const struct risc_estimate *risc;
    struct zone_estimate zone;
};

/* The RISCs of one kind that run a file of one name. */
struct risc_group {
    struct risc_member_list LIST_OF(const struct risc_estimate *) members; /* by core */
    const struct risc_estimate *slowest;
    struct longest_zone_list LIST_OF(struct longest_zone) zones;
};

struct risc_group_list LIST_OF(struct risc_group);

struct path_line {
    struct origin origin; /* line 0 stands for the kernel's end */
    enum risc risc;
    enum time_kind kind;
    uint64_t cycles;
};

struct path_line_list LIST_OF(struct path_line);

struct link_estimate {
    struct link_place place;
    uint64_t busy_cycles;
};

struct bank_estimate {
    uint64_t busy_cycles;
    uint64_t bytes;
};

enum bound_kind {
    BOUND_BANK,
    BOUND_LINK,
    BOUND_ISSUE,
    BOUND_INSTRUCTIONS,
    BOUND_LATENCY,
    BOUND_BUFFER,
    BOUND_COMPUTE,
    BOUND_STAND_IN,
    BOUND_TRANSFERS,
    BOUND_KINDS,
};

extern const char *const BOUND_NAMES[BOUND_KINDS];

struct bound {
    enum bound_kind kind;
    double share;
    char *text;
};

/* A change, and the launch's time when it was replayed with that. */
struct suggestion {
    char *change;
    uint64_t cycles;
};

struct launch_estimate {
    unsigned program;
    uint64_t cycles;
    struct bound bound;
    uint64_t dram_bytes;
    uint64_t l1_bytes; /* over the NOC, between cores */
    struct bank_estimate banks[CRADLE_MAX_DRAM_BANKS];
    struct link_estimate_list LIST_OF(struct link_estimate) links; /* in use; the busiest first */
    unsigned busiest_bank;
    const struct link_estimate *busiest_links[CRADLE_NOCS]; /* NULL on an idle NOC */
    struct risc_estimate_list LIST_OF(struct risc_estimate) riscs;
    struct risc_group_list groups; /* in the order of their kernels */
    struct path_line_list path;    /* the longest first */
    struct suggestion_list LIST_OF(struct suggestion) suggestions;
    struct caveat_list LIST_OF(char *) caveats;
};

struct estimate {
    struct chip chip;
    struct launch_estimate_list LIST_OF(struct launch_estimate *) launches;
    const char *missing; /* static: why some launch has none, and so there is no sum; or NULL */
};

extern const struct section_class ESTIMATE_SECTION;

static inline bool estimate_is_whole(const struct estimate *estimate) {
    return !estimate->missing && estimate->launches.count > 0;
}

/* NULL unless the report has one that covers all its launches. */
const struct estimate *report_estimate(const cradle_report *report);

uint64_t estimate_cycles(const struct estimate *estimate);

/* Its longest launch. There is at least one. */
const struct launch_estimate *estimate_longest(const struct estimate *estimate);

/* In GB a second. */
double estimate_bandwidth(const struct estimate *estimate, uint64_t bytes, uint64_t cycles);
double estimate_dram_peak(const struct estimate *estimate);

void estimate_write(struct text_buffer *out, const struct estimate *estimate);
void estimate_add_json(json_t *report, const struct estimate *estimate);
