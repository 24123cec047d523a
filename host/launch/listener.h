/*
 * A listener: a callback that gets the firmware's events, in order, while a launch runs. An event
 * is valid only during the call.
 */
#pragma once

#include "abi/events.h"
#include "host/base/list.h"

#define EVENT_BIT(type) (1U << (type))

/*
 * An event reaches `on_event` whole and with a valid agent, node and fault number; its other fields
 * are as the guest wrote them. `index` is its position in the launch's stream.
 */
struct listener {
    uint32_t types; /* an EVENT_BIT for each type that it wants */
    void (*on_event)(void *context, const struct event *event, uint64_t index);
    void *context;
};

struct listener_list LIST_OF(struct listener);
