/*
 * One core's Tensix coprocessor: the state of its unpacker, maths unit and packer, and a queue of
 * commands for each. It depends on nothing but the C library and GLib, and does no I/O.
 */
#pragma once

#include <stddef.h>

#include "abi/tile.h"

enum { STEPS_PER_COMMAND = 256 };

/* `dst` is DST_TILES tiles of zeros. Both memories stay the caller's. */
struct tensix *tensix_new(const struct tensix_setup *setup, uint8_t *l1, struct tensix_tile *dst);
void tensix_free(struct tensix *tensix);

/*
 * Checks the command against what that thread has set up, and queues it. Returns how many rules it
 * breaks. Such a command does what the hardware would, where that is known, and else nothing. No
 * command, whatever its bits, reaches outside L1 or DST.
 */
unsigned tensix_post(struct tensix *tensix, enum cradle_trisc trisc,
                     const struct cradle_command *command,
                     struct tensix_fault faults[FAULTS_PER_COMMAND]);

/* The thread's kernel has returned. Returns how many rules that breaks. */
unsigned tensix_end_thread(struct tensix *tensix, enum cradle_trisc trisc,
                           struct tensix_fault faults[FAULTS_PER_COMMAND]);

/*
 * Runs the queues, and returns how many steps that took: 0 if none can go on. It returns after a
 * step that the firmware acts on, and when `room` has less than STEPS_PER_COMMAND left.
 */
size_t tensix_run(struct tensix *tensix, struct tensix_step *steps, size_t room);

struct queue_state tensix_queue_state(const struct tensix *tensix, enum cradle_trisc trisc);
void tensix_dst_state(const struct tensix *tensix, struct dst_state *state);
