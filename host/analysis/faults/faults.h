/* Turns the firmware's faults into findings: as an observer of a launch, or event by event. */
#pragma once

#include "host/launch/observer.h"
#include "host/report/report.h"

/* The last transfer of its kind that a RISC left open. */
struct open_transfer {
    unsigned agent;
    unsigned noc;
    unsigned trid;
    uint32_t site;
};

/* Gives the place of such a transfer with its callers, which are no longer on the stack; or NULL.
 */
struct issue_finder {
    struct place *(*find)(void *context, const struct open_transfer *open, const char *role);
    void *context;
};

/* The first five fields are the caller's to set. */
struct fault_analysis {
    cradle_report *report;
    struct pattern_list waivers; /* RISCs go on after faults of these kinds */
    struct issue_finder finder;  /* may be empty */
    bool strict;                 /* also warn of what stock kernels do */
    struct left_trids *trids;    /* gets those that the kernels change; may be NULL */

    bool wants_callers; /* a transfer's fault lacks callers that LAUNCH_PRECISE would show */
    struct fault_reader *reader;
};

struct observer faults_observer(struct fault_analysis *analysis);

/* The observer's parts, for a debugger that reads faults as they come. */
struct fault_reader *fault_reader_new(const struct launch_map *map, cradle_report *report);
struct listener fault_reader_listener(struct fault_reader *reader);

/* Adds what needed the whole stream, such as a deadlock, and frees the reader. */
void fault_reader_finish(struct fault_reader *reader);
