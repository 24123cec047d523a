/*
 * Marks each finding on its RISC's track. Which findings stand, and their numbers, are known only
 * after the last launch, so until then this keeps the time of each RISC's events.
 */
#pragma once

#include "host/analysis/timeline/lane.h"
#include "host/report/report.h"

struct finding_marks *finding_marks_new(void);
void finding_marks_free(struct finding_marks *marks);

/* The lane's clock holds from that event on, for as long as the lane has room for details. */
void finding_marks_note_time(struct finding_marks *marks, const struct lane *lane, uint64_t event);

void finding_marks_write(const struct finding_marks *marks, FILE *stream,
                         const cradle_report *report);
