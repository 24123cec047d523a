/*
 * The order within a compute kernel. Each TRISC's queue has a clock of its own, on which it
 * unpacks, packs, pushes and pops. A queue follows its RISC as of each command's post, and another
 * queue through a channel (abi/tensix.h). A RISC follows its queue only at a sync, and another RISC
 * through a mailbox.
 */
#pragma once

#include "host/analysis/sanitize/state.h"

struct queues *queues_new(const struct launch_map *map);
void queues_free(struct queues *queues);

/* `trisc` is the RISC's own state. */
void queues_on_post(struct sanitizer *sanitizer, struct thread_state *trisc,
                    const struct post_event *post);
void queues_on_step(struct sanitizer *sanitizer, struct thread_state *trisc,
                    const struct tensix_step *step);
void queues_on_sync(struct thread_state *trisc);
void queues_on_mail(struct sanitizer *sanitizer, struct thread_state *thread,
                    const struct mail_event *mail);
