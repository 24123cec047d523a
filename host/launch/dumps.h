/* The tensors that the firmware writes out when all is over, and the file that takes them. */
#pragma once

#include "host/launch/guest.h"

struct dumps {
    GPtrArray *tensors;
    int file;
    uint8_t *bytes;
    size_t size;
};

/* Takes the array. */
struct dumps *dumps_new(GPtrArray *tensors, GError **error);
void dumps_free(struct dumps *dumps);

typedef struct dumps Dumps;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dumps, dumps_free)

/* What to ask the firmware for, as struct launch_dump. */
GArray *dumps_ranges(const struct dumps *dumps, const struct guest *guest);

/* Once the firmware has written them. */
bool dumps_open(struct dumps *dumps, GError **error);

/* Of `tensors[index]`. */
struct tensor_view dumps_view(const struct dumps *dumps, unsigned index);
