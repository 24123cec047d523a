/*
 * One bug, one finding: a fault may bring about a condition that shows as a fault of another kind.
 * The analyses name the condition on both sides, and the later finding joins the earlier.
 */
#pragma once

#include "host/report/report.h"

/* Two RISCs use one end of the buffer. */
GQuark condition_shared_buffer(const struct cb *cb);

/* The access at that place reads bytes ahead of their write. */
GQuark condition_early_read(const struct place *place);

/* The agent's kernel holds a value that may be poison. */
GQuark condition_poisoned_value(const struct agent *agent);

/* After the waivers. An error takes in its consequences, whether or not the case expects them. */
void report_join_consequences(cradle_report *report);
