/* One launch: a launch map, played in the guest by one QEMU process. */
#pragma once

#include "abi/launch.h"
#include "host/launch/dumps.h"
#include "host/launch/listener.h"

struct launch_request {
    uint32_t flags; /* enum launch_flag */
    uint64_t seed;
    uint64_t waived; /* a bit for each enum fault */
    uint64_t risc_budget;
    uint64_t chip_budget;
    const int *cancelled; /* atomic, or NULL */

    GArray *listeners;         /* struct listener */
    const char *emit_dir;      /* where to keep what would repeat the launch by hand, or NULL */
    const char *counters_path; /* as in struct qemu_machine */

    /* It may hold the guest for any time. `guest` is for it to look into. */
    const struct qemu_debugger *debugger;
    const struct guest *guest;
};

void launch_request_init(struct launch_request *request);
void launch_request_clear(struct launch_request *request);

typedef struct launch_request LaunchRequest;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaunchRequest, launch_request_clear)

static inline void launch_request_listen(struct launch_request *request, struct listener listener) {
    g_array_append_val(request->listeners, listener);
}

/*
 * Sets `all_exited` to whether every kernel ran to its end. The dumps are written if not, or under
 * LAUNCH_LAST.
 */
bool launch_run(struct guest *guest, const struct launch_map *map,
                const struct launch_request *request, const struct dumps *dumps, bool *all_exited,
                GError **error);
