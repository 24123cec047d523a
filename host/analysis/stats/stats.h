/* The figures of a run: what each kernel and each RISC cost. They outlive the case. */
#pragma once

#include <jansson.h>

#include "host/base/text_buffer.h"
#include "host/report/report.h"

enum flow_kind { FLOW_READ, FLOW_WRITE, FLOW_INCREMENT, FLOW_KINDS };

struct flow {
    uint64_t transfers;
    uint64_t bytes;
};

static inline void flow_add(struct flow *sum, struct flow more) {
    sum->transfers += more.transfers;
    sum->bytes += more.bytes;
}

/* What a RISC exchanged with one DRAM bank or one core's L1, over one NOC. */
struct node_traffic {
    unsigned noc;
    unsigned node;
    struct flow flows[FLOW_KINDS];
};

struct node_traffic_list LIST_OF(struct node_traffic);

/* What a TRISC's queue does to tiles. The first kinds are those of enum math_unit. */
enum tile_work { WORK_PHASES = MATH_UNITS, WORK_UNPACKED, WORK_PACKED, WORK_KINDS };

/* In the order in which a tile meets them. */
extern const unsigned WORK_ORDER[WORK_KINDS];

/* As tables, JSON, baselines and traces call it. */
const char *work_name(unsigned kind);

struct risc_stats {
    unsigned core;
    bool finished;
    uint64_t instructions;
    uint32_t stack_bytes;
    /* A multicast counts once here, but in `traffic` for each core that it reaches. */
    struct flow flows[CRADLE_NOCS][FLOW_KINDS];
    struct node_traffic_list traffic; /* only where there was any */
    uint64_t tiles[WORK_KINDS];
};

/* A name, interned, and its number. */
struct named_count {
    const char *name;
    uint64_t count;
};

struct named_count_list LIST_OF(struct named_count);
struct risc_stats_list LIST_OF(struct risc_stats);

struct kernel_stats {
    char *name; /* of its source file, without the folder */
    unsigned program;
    enum risc risc;
    uint32_t code_bytes;
    struct named_count_list opcodes; /* how often the image holds each, by name */
    struct risc_stats_list riscs;    /* by core */
};

struct kernel_stats_list LIST_OF(struct kernel_stats *);

struct stats {
    struct chip chip;
    unsigned program_count;
    const char *compiler;             /* its version, interned */
    struct kernel_stats_list kernels; /* owned, in the case's order */
    struct named_count_list hashes;   /* of each tensor, if they were asked for */
};

struct stats *stats_new(void);
void stats_free(struct stats *stats);

/* Adds a kernel that has no figures yet. */
struct kernel_stats *stats_add_kernel(struct stats *stats);

/* A kernel's figures over all its cores. */
struct kernel_totals {
    uint64_t instructions;
    uint64_t least; /* on one core */
    uint64_t most;
    uint32_t stack_bytes; /* the deepest */
    unsigned unfinished;
    struct flow flows[CRADLE_NOCS][FLOW_KINDS];
    uint64_t tiles[WORK_KINDS];
};

struct kernel_totals kernel_totals(const struct kernel_stats *kernel);

struct flow flow_on_all_nocs(const struct flow flows[CRADLE_NOCS][FLOW_KINDS], enum flow_kind kind);

/* What JSON and baselines call a kind's transfers and bytes. Increments have no bytes. */
extern const struct flow_names {
    const char *transfers;
    const char *bytes;
} FLOW_NAMES[FLOW_KINDS];

/* Of its logical elements, for a baseline. */
void stats_add_hash(struct stats *stats, const struct tensor *tensor,
                    const struct tensor_view *view);

/* The report's section: its tables and heat maps, and its `riscs`. */
extern const struct section_class STATS_SECTION;
void stats_write(struct text_buffer *out, const struct stats *stats);
json_t *stats_json(const struct stats *stats);

/* NULL unless the run was under --stats. */
static inline struct stats *stats_of(const cradle_report *report) {
    return report_section(report, &STATS_SECTION);
}
