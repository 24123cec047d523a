/*
 * Where each tensor's bytes are kept.
 *
 * A card has far more DRAM than a 32-bit guest can address. So a tensor's banks lie side by side at
 * some place in the guest, whatever its address on the card, and if the guest is full, in the
 * host's own memory. A tensor that nothing has touched is blank: it reads as poison, but takes no
 * memory. A tensor in L1 simply lies there.
 */
#pragma once

#include "host/launch/guest.h"

struct storage {
    const struct tensor *tensor;
    bool blank;
    uint32_t address; /* in the guest, or 0 */
    uint8_t *outside; /* or NULL */
};

void storage_add(struct guest *guest, const struct tensor *tensor);

/* `keep_pages` leaves the guest's file as it is, for when all of it is about to go. */
void storage_remove(struct guest *guest, const struct tensor *tensor, bool keep_pages);

struct storage *storage_of(const struct guest *guest, const struct tensor *tensor);

/* A whole number of pages. */
uint64_t storage_bytes(const struct tensor *tensor);

/* Of the tensor's first byte in that node. 0 if the guest does not hold the tensor. */
uint32_t storage_guest_address(const struct guest *guest, const struct tensor *tensor,
                               unsigned node);

/*
 * Its bytes, until the next launch. If it was blank, they are poison unless all will be
 * overwritten.
 */
bool storage_view(struct guest *guest, const struct tensor *tensor, bool overwritten,
                  struct tensor_view *view, GError **error);

/* Returns whether there was room. */
bool storage_move_in(struct guest *guest, struct storage *storage);
bool storage_move_out(struct guest *guest, struct storage *storage, GError **error);
