/*
 * The responses that may still be on their way to a core, and what they do to a counter that a
 * kernel sets meanwhile.
 *
 * A flush closes a write, though its acknowledgement has yet to come. That matters only in dynamic
 * mode and to a kernel that sets counters, so the waits of no other are followed here.
 */
#pragma once

#include "firmware/noc.h"

/* For a RISC that has `follows_responses`: before the wait closes what it covers. */
void noc_responses_note_wait(struct thread *thread, struct awaited awaited);

/* The writes that the RISC has flushed, and whose acknowledgements it has not waited for. */
struct open_transfers noc_responses_after_flush(const struct thread *thread, uint32_t noc);

/* CRADLE_CALL_NOC_CLEAR_TRIDS. */
void noc_responses_clear_trids(struct thread *thread, uint32_t noc, uint32_t trids);

/* In dynamic mode, once the core's kernels have ended. */
void noc_responses_report_at_exit(const struct thread *thread, uint32_t noc);
