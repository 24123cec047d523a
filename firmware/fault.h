/*
 * Faults: telling the host, and stopping the RISC.
 *
 * fault_here() and fault_in() return only if the case waives the fault. Their callers then go on as
 * the hardware would, or drop the operation where memory is not there.
 */
#pragma once

#include "firmware/chip.h"

/* What abi/events.h lists for each fault. */
struct detail {
    uint32_t words[FAULT_DETAILS];
};
#define DETAIL(...) ((struct detail){{__VA_ARGS__}})
#define NO_DETAIL DETAIL(0)

/* In the call or instruction that the engine is serving. */
void fault_here(struct thread *thread, enum fault fault, struct detail detail);

/* In a request that the RISC posted earlier. */
void fault_in(struct thread *thread, const struct cradle_request *request, enum fault fault,
              struct detail detail);

/* In a command that the TRISC's queue has reached. Its RISC is long past it, and goes on. */
void fault_in_queue(struct thread *thread, uint32_t site, enum fault fault, struct detail detail);

/* One that the RISC cannot get past, waived or not. */
_Noreturn void fault_fatal(struct thread *thread, enum fault fault, struct detail detail);

/* These two only tell the host: of a RISC at its current site, and of any agent at an earlier site.
 */
void fault_report(const struct thread *thread, enum fault fault, struct detail detail);
void fault_report_at(uint32_t agent, uint32_t site, enum fault fault, struct detail detail);
