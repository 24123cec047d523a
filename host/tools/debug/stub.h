/*
 * QEMU's gdb stub, from the client's side.
 *
 * Any byte stops a machine that runs, so between stub_continue() and the stop that follows only
 * stub_interrupt() and stub_take_stop() may be called. If QEMU dies, calls fail quietly: whoever
 * watches its process has the better message.
 */
#pragma once

#include "abi/events.h"
#include "host/tools/debug/wire.h"

/* The protocol's numbers. */
enum point_kind { POINT_BREAK, POINT_HARDWARE_BREAK, POINT_WRITE, POINT_READ, POINT_ACCESS };

/* A breakpoint or a watchpoint. It holds on every hart, by virtual address. */
struct point {
    enum point_kind kind;
    uint32_t address;
    uint32_t bytes;
};

enum stub_reason { STUB_TRAPPED, STUB_INTERRUPTED, STUB_WATCHED };

/* A hart that meets a watchpoint stops ahead of the access. */
struct stub_stop {
    enum stub_reason reason;
    unsigned hart;
    uint32_t watched; /* that point's address */
};

/* The pc takes x0's place, as in a fault's event. The text is the protocol's. */
void stub_encode_registers(GString *text, const uint32_t registers[REGISTER_COUNT]);
bool stub_decode_registers(const char *text, uint32_t registers[REGISTER_COUNT]);

bool stub_get_registers(struct wire *stub, unsigned hart, uint32_t registers[REGISTER_COUNT]);
bool stub_set_registers(struct wire *stub, unsigned hart, const uint32_t registers[REGISTER_COUNT]);

void stub_set_point(struct wire *stub, struct point point, bool present);

/* Runs one instruction of that hart alone, even if it has a breakpoint. */
struct stub_stop stub_step(struct wire *stub, unsigned hart);
void stub_continue(struct wire *stub);
void stub_interrupt(struct wire *stub);

/* Reads what the stub has sent, and returns whether the machine has stopped. */
bool stub_take_stop(struct wire *stub, struct stub_stop *stop);
