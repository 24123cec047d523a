/*
 * A command buffer, register by register, for kernels that program it themselves.
 *
 * The API keeps a buffer's state as the fields of a request (noc_state.h). The two forms are kept
 * in step, so that a kernel may mix them. A store to NOC_CMD_CTRL issues a request like any other.
 */
#pragma once

#include "firmware/chip.h"

/* False for a register, or a value in it, that is not modelled. */
bool noc_registers_load(struct thread *thread, uint32_t address, uint32_t *value);
bool noc_registers_store(struct thread *thread, uint32_t address, uint32_t value);

/* The API's calls leave some registers as a card's firmware set them, and so do later programs. It
 * is a fault to leave one changed. */
void noc_registers_report_at_exit(const struct thread *thread, uint32_t noc);

/* And to send a request of the API's that needs one which is changed. */
void noc_registers_check_presets(struct thread *thread, const struct cradle_request *request);

/* In dynamic mode each RISC has two of a NOC's buffers. It is a fault if `thread` has used one of
 * the owner's, and so has the owner: here each has a copy, where on a card they are one. */
void noc_registers_report_shared(const struct thread *thread, const struct thread *owner,
                                 uint32_t noc);
