/*
 * Marks each finding on its RISC's track. Which findings stand, and their numbers, are known only
 * after the last launch, so until then this keeps the time of each RISC's events.
 */
#pragma once

#include "host/analysis/timeline/records.h"
#include "host/report/report.h"

struct finding_marks *finding_marks_new(void);
void finding_marks_free(struct finding_marks *marks);

/* Starts the times of an agent that has a kernel. They belong to `marks`. */
struct risc_clock *finding_marks_add_risc(struct finding_marks *marks, unsigned program_index,
                                          unsigned agent, struct trace_track track, double start);

/* The time holds from that event on. */
void risc_clock_note(struct risc_clock *clock, uint64_t event, double time);

/* The findings whose events are those that were noted, and not those of another run. */
enum timed_findings { TIMED_ALL, TIMED_BUT_FOR_TRANSFERS, TIMED_NONE };

/* The others are marked at their kernel's start, and say so. */
void finding_marks_write(const struct finding_marks *marks, FILE *stream,
                         const cradle_report *report, enum timed_findings timed);
