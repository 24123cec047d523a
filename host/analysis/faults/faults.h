/* Turns the firmware's faults into findings. */
#pragma once

#include "host/launch/listener.h"
#include "host/report/report.h"

/* A bit for each enum fault whose kind the case waives somewhere: RISCs go on after those. */
uint64_t faults_waived(const struct test_case *test_case);

/* The last transfer of its kind that a RISC left open. */
struct open_transfer {
    unsigned agent;
    unsigned noc;
    unsigned trid;
    uint32_t site;
};

/* Gives the place of such a transfer with its callers, which left the stack long ago; or NULL. */
struct issue_finder {
    struct place *(*find)(void *context, const struct open_transfer *open, const char *role);
    void *context;
};

struct fault_reader *fault_reader_new(const struct launch_map *map, cradle_report *report);
void fault_reader_consult(struct fault_reader *reader, struct issue_finder finder);
struct listener fault_reader_listener(struct fault_reader *reader);

/* Whether a transfer's fault lacks callers that a repeat under LAUNCH_PRECISE would show. */
bool fault_reader_wants_callers(const struct fault_reader *reader);

/* Adds what needed the whole stream, such as a deadlock, and frees the reader. */
void fault_reader_finish(struct fault_reader *reader);
