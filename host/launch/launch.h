/*
 * One launch: a program, run in the guest by a QEMU that may have run others before.
 *
 * Build a launch map, fill a request, and call launch_run(). What the kernels wrote comes back as
 * dumps, and reaches the guest only through dumps_apply(). A guest runs one launch at a time.
 */
#pragma once

#include "abi/launch.h"
#include "host/launch/dumps.h"
#include "host/launch/listener.h"
#include "host/launch/trids.h"

struct launch_request {
    uint32_t flags; /* enum launch_flag */
    uint64_t seed;
    struct fault_set waived;
    uint64_t instruction_limit;     /* of one RISC; 0 for the default */
    const struct left_trids *trids; /* NULL if all are 0 */
    const int *cancelled;           /* atomic, or NULL */
    bool is_only_one;               /* no other program will follow, so QEMU need not stay */

    struct listener_list listeners;
    const char *emit_dir;      /* where to keep what would repeat the launch by hand, or NULL */
    const char *counters_path; /* as in struct qemu_machine */

    /* The debugger may stop the guest for any length of time, and reads memory from `guest`. */
    const struct qemu_debugger *debugger;
    const struct guest *guest;
};

void launch_request_clear(struct launch_request *request);

typedef struct launch_request LaunchRequest;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaunchRequest, launch_request_clear)

static inline void launch_request_listen(struct launch_request *request, struct listener listener) {
    list_add(&request->listeners, listener);
}

struct launch_result {
    bool all_exited; /* every kernel ran to its end */
    struct dumps *dumps;
};

/* Only for speed: the launch's QEMU starts while the caller fills the guest. */
void launch_prestart(struct guest *guest, const struct launch_map *map,
                     const struct launch_request *request);

/* The guest is unchanged, unless there is a debugger. On success the caller owns the dumps. */
bool launch_run(struct guest *guest, const struct launch_map *map,
                const struct launch_request *request, struct launch_result *result, GError **error);
