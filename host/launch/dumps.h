/*
 * The pages that a launch changed, as the firmware wrote them out at its end. Until they are
 * applied, the guest's RAM is as it was before the launch.
 */
#pragma once

#include "abi/launch.h"
#include "host/launch/guest.h"

/* Consecutive pages. */
struct dump {
    uint32_t address; /* in the guest */
    uint32_t size;
    const uint8_t *bytes;
};

struct dump_list LIST_OF(struct dump);

struct dumps {
    int file;
    GBytes *mapping;
    struct dump_list pieces; /* by address */
};

struct dumps *dumps_new(GError **error);
void dumps_free(struct dumps *dumps);

typedef struct dumps Dumps;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dumps, dumps_free)

/* Once the firmware has written them. */
bool dumps_open(struct dumps *dumps, GError **error);

/* Whether any page of that range is among them; and whether a byte of it has another value. */
bool dumps_cover(const struct dumps *dumps, uint32_t address, uint64_t size);
bool dumps_alter(const struct dumps *dumps, const struct guest *guest, uint32_t address,
                 uint64_t size);

/* Whether the pages of the range that changed hold nothing but poison. */
bool dumps_are_poison(const struct dumps *dumps, uint32_t address, uint64_t size);

/* After this they can only be freed. */
bool dumps_apply(struct dumps *dumps, struct guest *guest, GError **error);
