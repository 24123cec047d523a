/* Which bytes of a node a transfer may touch: the spans that the host worked out. */
#pragma once

#include "abi/spans.h"
#include "firmware/chip.h"

/* Those that the last read from each node, and the last write to it, used. */
extern struct window far_windows[DIRECTIONS][NODE_NONE + 1];

/* The span in which the address lies, or NULL. */
const struct span *bounds_find(uint32_t node, uint32_t address);

/* One end of a transfer. */
struct transfer_end {
    uint32_t node;
    uint32_t address;
    uint32_t size;
    bool written;
};

/*
 * Reports what is wrong with it; false if the memory is not there at all. If nothing is, and
 * always in DRAM, `window` becomes the one around its start.
 */
bool bounds_check(struct thread *thread, const struct cradle_request *request,
                  struct transfer_end end, struct window *window);
