/*
 * The images in the guest, from CRADLE_NODES_BASE downwards.
 *
 * QEMU keeps what it has translated, by physical address, and does not see the host's writes. So an
 * image stays where it was first put, and nothing else goes there until every QEMU has been ended.
 * A launch that uses it again is spared the translation, and the host's analysis of its code.
 */
#pragma once

#include "host/launch/guest.h"

/* The address of its struct launch_image, for a launch with those flags; 0 if there is no room. */
uint32_t code_place(struct guest *guest, const struct image *image, uint32_t flags);

/* Whether so many have gathered that they should be forgotten. */
bool code_is_crowded(const struct guest *guest);

/* Ends the guest's QEMUs. */
void code_forget(struct guest *guest);
