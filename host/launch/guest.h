/*
 * The guest's RAM: a sparse file in memory, which the host fills and QEMU runs.
 *
 *   CRADLE_RAM_BASE    the firmware        } cleared for each launch
 *   CRADLE_ARENA_BASE  the launch's tables }
 *   code_start         the images of this launch and of earlier ones: code.h
 *   CRADLE_NODES_BASE  every L1, then the tensors of DRAM and the host; kept from launch to launch
 *
 * QEMU maps the file privately, so a launch changes nothing here until its dumps are applied.
 */
#pragma once

#include "abi/guest.h"
#include "host/base/heap.h"
#include "host/launch/map.h"
#include "qemu/qemu.h"

struct guest {
    const struct chip *chip;
    int file;
    uint8_t *window;                        /* the guest's addresses from CRADLE_RAM_BASE on */
    uint32_t poisoned_to[CRADLE_MAX_CORES]; /* how far earlier launches' buffers went */

    struct qemu_pool *qemus;
    struct image *firmware; /* NULL until the first launch; those QEMUs have translated it */

    /* For code.c. */
    uint32_t code_start;
    GHashTable *images;

    /* For storage.c. */
    struct heap room;
    GHashTable *storages; /* each tensor's */
};

/* The chip must outlive it. */
struct guest *guest_new(const struct chip *chip, GError **error);
void guest_free(struct guest *guest);

typedef struct guest Guest;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guest, guest_free)

/* After a fork, both processes have the same file. This gives the caller a copy of its own. */
bool guest_unshare(struct guest *guest, GError **error);

static inline void *guest_at(const struct guest *guest, uint32_t address) {
    return guest->window + (address - CRADLE_RAM_BASE);
}

/* An odd number of pages, or the same address in every bank would share a slot of QEMU's TLB. */
uint64_t guest_bank_stride(uint32_t bytes);

static inline uint32_t guest_l1(const struct chip *chip, unsigned core) {
    return CRADLE_NODES_BASE + core * (uint32_t)guest_bank_stride(chip->board->l1_bytes);
}

/* The addresses that tensors outside L1 share. */
struct heap_range guest_tensor_room(const struct chip *chip);

/* Clears the firmware and the tables, and sets L1 up for the launch. */
bool guest_prepare(struct guest *guest, const struct launch_map *map, GError **error);

/* Those pages read as zeros, and take no memory. */
bool guest_discard(const struct guest *guest, struct heap_range range);

/* Unmaps the pages that the host touched, to lower its resident size. The file keeps them. */
void guest_unmap_pages(const struct guest *guest);

/* As a sparse file that QEMU can start from. */
bool guest_save(const struct guest *guest, const char *path, GError **error);
