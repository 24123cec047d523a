#include "firmware/multicast.h"

#include "firmware/bounds.h"
#include "firmware/fault.h"

enum { COORDINATES = 1 << CRADLE_COORDINATE_BITS };

/* Tiles, as in launch->routes. */
struct corners {
    uint32_t low;
    uint32_t high;
};

/* NOC1 runs the other way, so its rectangles start at the high corner. */
static struct corners corners_of(uint32_t op, uint32_t remote_high) {
    uint32_t start = remote_high >> CRADLE_START_TILE_SHIFT & CRADLE_TILE_MASK;
    uint32_t end = remote_high >> CRADLE_TILE_SHIFT & CRADLE_TILE_MASK;
    return op_noc(op) == 0 ? (struct corners){start, end} : (struct corners){end, start};
}

void multicast_receivers(const struct thread *sender, uint32_t op, uint32_t remote_high,
                         struct receivers *receivers) {
    struct corners corners = corners_of(op, remote_high);
    const uint8_t *routes = launch->routes[op_noc(op)];
    receivers->count = 0;
    for (uint32_t y = corners.low / COORDINATES; y <= corners.high / COORDINATES; y++) {
        for (uint32_t x = corners.low % COORDINATES; x <= corners.high % COORDINATES; x++) {
            uint8_t node = routes[y * COORDINATES + x];
            if (node_is_core(node) && (node != sender->core->node || op & CRADLE_LOOPBACK))
                receivers->nodes[receivers->count++] = node;
        }
    }
}

static bool check_corners(struct thread *thread, const struct cradle_request *request) {
    struct corners corners = corners_of(request->op, request->remote_high);
    const uint8_t *routes = launch->routes[op_noc(request->op)];
    bool unicast = request->remote_high >> CRADLE_START_TILE_SHIFT == 0;
    bool on_cores = node_is_core(routes[corners.low]) && node_is_core(routes[corners.high]);
    bool ordered = corners.low % COORDINATES <= corners.high % COORDINATES &&
                   corners.low / COORDINATES <= corners.high / COORDINATES;
    if (!unicast && !on_cores)
        fault_in(thread, request, FAULT_NO_SUCH_TILE, NO_DETAIL);
    else if (unicast || !ordered)
        fault_in(thread, request, FAULT_MULTICAST_CORNERS, NO_DETAIL);
    return !unicast && on_cores && ordered;
}

/* tt-metal keeps the addresses of L1 tensors, and of a program's semaphores, free on every core. */
static bool is_set_aside(const struct thread *sender, uint32_t address, uint32_t size) {
    uint32_t offset = address - sender->port->semaphores, id = offset / CRADLE_SEMAPHORE_STRIDE;
    if (id < CRADLE_SEMAPHORES && sender->port->declared_semaphores >> id & 1)
        return size <= CRADLE_SEMAPHORE_STRIDE - offset % CRADLE_SEMAPHORE_STRIDE;
    for (uint32_t i = 0; i < launch->tensor_count; i++) {
        const struct launch_tensor *tensor = &launch->tensors[i];
        if (!tensor->is_dram && address - tensor->start < tensor->length)
            return size <= tensor->start + tensor->length - address;
    }
    return false;
}

/* On a card the rest of that core's memory may belong to anyone. */
static bool is_outside_program(const struct thread *sender, uint32_t node,
                               const struct cradle_request *request) {
    if (cores[node])
        return false;
    const struct span *span = bounds_find(node, request->remote_low);
    return (!span || !span->declared) && !is_set_aside(sender, request->remote_low, request->size);
}

bool multicast_check(struct thread *thread, const struct cradle_request *request,
                     struct receivers *receivers) {
    if (!check_corners(thread, request))
        return false;
    multicast_receivers(thread, request->op, request->remote_high, receivers);
    if (receivers->count == 0 ||
        (receivers->count == 1 && receivers->nodes[0] == thread->core->node))
        fault_in(thread, request, FAULT_MULTICAST_EMPTY, NO_DETAIL);
    for (uint32_t i = 0; i < receivers->count; i++) {
        if (is_outside_program(thread, receivers->nodes[i], request))
            fault_in(thread, request, FAULT_MULTICAST_OUTSIDE, DETAIL(receivers->nodes[i]));
    }
    if (request->destinations != receivers->count &&
        !(request->op & (CRADLE_POSTED | CRADLE_UNCOUNTED)))
        fault_in(thread, request, FAULT_MULTICAST_COUNT, DETAIL(receivers->count));
    const struct command_buffer *buffer = buffer_of(&thread->noc, request->op);
    if (buffer->trid != 0)
        fault_in(thread, request, FAULT_MULTICAST_TAGGED, DETAIL(buffer->trid, buffer->trid_at));
    return receivers->count > 0;
}
