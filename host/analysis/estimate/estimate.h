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
    struct risc_estimate_list LIST_OF(struct risc_estimate) riscs;
    struct path_line_list path; /* the longest first */
    struct suggestion_list LIST_OF(struct suggestion) suggestions;
    struct caveat_list LIST_OF(char *) caveats;
};

struct estimate {
    struct chip chip;
    struct launch_estimate_list LIST_OF(struct launch_estimate *) launches;
    const char *missing; /* static: why some launch has none, and so there is no sum; or NULL */
};

extern const struct section_class ESTIMATE_SECTION;

/* NULL unless the report has one that covers all its launches. */
const struct estimate *report_estimate(const cradle_report *report);

uint64_t estimate_cycles(const struct estimate *estimate);

/* Its longest launch. There is at least one. */
const struct launch_estimate *estimate_longest(const struct estimate *estimate);

/* In GB a second. */
double estimate_bandwidth(const struct estimate *estimate, uint64_t bytes, uint64_t cycles);
double estimate_dram_peak(const struct estimate *estimate);
double estimate_link_peak(const struct estimate *estimate);

/* "core (1,2)", "DRAM bank 3", or for a tile that is neither on that NOC, "tile (8,0)". */
char *estimate_tile_name(const struct chip *chip, unsigned noc, struct xy tile);

/* "NOC 0's link from core (1,2) to core (2,2)", "NOC 1's link into DRAM bank 3". */
char *estimate_link_name(const struct chip *chip, struct link_place place);

/* "reader.cpp:12", or for line 0 the file's name alone. */
char *estimate_line_name(struct origin origin);

/* "43.3 us", whatever the locale. */
char *estimate_duration(const struct estimate *estimate, uint64_t cycles);

void estimate_write(struct text_buffer *out, const struct estimate *estimate);
void estimate_add_json(json_t *report, const struct estimate *estimate);
