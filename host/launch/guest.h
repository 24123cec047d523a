/*
 * The guest's RAM: a sparse file in memory, which the host fills and QEMU runs.
 *
 *   CRADLE_RAM_BASE    the firmware        } cleared for each launch
 *   CRADLE_ARENA_BASE  the launch's tables }
 *   GUEST_NODES_BASE   every L1, DRAM bank and the host tensors, kept from launch to launch
 */
#pragma once

#include "abi/memory_map.h"
#include "host/launch/map.h"

#define GUEST_NODES_BASE (CRADLE_RAM_BASE + 0x8000000U)

struct guest_node {
    uint32_t address; /* in the guest */
    uint32_t bytes;
};

struct guest {
    int file;
    uint8_t *window; /* the guest's addresses from CRADLE_RAM_BASE on */
    uint32_t end;
    struct guest_node nodes[NODE_COUNT];
    uint32_t poisoned_to[CRADLE_MAX_CORES]; /* how far earlier launches' buffers went */
};

/* With every tensor's initial data in place. */
struct guest *guest_new(const struct test_case *test_case, GError **error);
void guest_free(struct guest *guest);

typedef struct guest Guest;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guest, guest_free)

static inline void *guest_at(const struct guest *guest, uint32_t address) {
    return guest->window + (address - CRADLE_RAM_BASE);
}

static inline uint8_t *guest_node_at(const struct guest *guest, unsigned node, uint32_t address) {
    return guest_at(guest, guest->nodes[node].address + address);
}

/* Clears the firmware and the tables, and sets L1 up for the launch map. */
bool guest_prepare(struct guest *guest, const struct launch_map *map, GError **error);

/* Lets go of the pages that the host has touched. The file keeps them. */
void guest_step_back(struct guest *guest);

/* As a sparse file that QEMU can start from. */
bool guest_save(const struct guest *guest, const char *path, GError **error);
