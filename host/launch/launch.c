#include "host/launch/launch.h"

#include "host/launch/code.h"
#include "host/launch/emit.h"
#include "host/launch/harts.h"
#include "host/launch/residency.h"
#include "host/launch/stream.h"
#include "host/launch/table.h"
#include "qemu/qemu.h"

/* The firmware sends an event with every tick of its watchdog, many times a second. */
enum { SILENCE_LIMIT_SECONDS = 120 };

void launch_request_clear(struct launch_request *request) {
    list_clear(&request->listeners);
}

static bool take_events(void *stream, const uint8_t *bytes, size_t size, GError **error) {
    return stream_feed(stream, bytes, size, error);
}

static struct qemu_machine machine_for(const struct launch_map *map,
                                       const struct launch_request *request) {
    return (struct qemu_machine){
        .harts = harts_of_machine(map, request->is_only_one),
        .ram_path = QEMU_RAM_PATH,
        .keep_ram = request->debugger != NULL, /* the debugger reads the file */
        .debugged = request->debugger != NULL,
        .counters_path = request->counters_path,
    };
}

/* The images of earlier launches give way to this one. */
static bool load(struct guest *guest, const struct launch_map *map,
                 const struct launch_request *request, GError **error) {
    if (!code_is_crowded(guest) && guest_prepare(guest, map, NULL) &&
        table_write(guest, map, request, NULL))
        return true;
    code_forget(guest);
    return guest_prepare(guest, map, error) && table_write(guest, map, request, error);
}

/* A debugger and the profiler's counters are part of QEMU's command line. */
static bool needs_own_qemu(const struct launch_request *request) {
    return request->debugger || request->counters_path;
}

void launch_prestart(struct guest *guest, const struct launch_map *map,
                     const struct launch_request *request) {
    const struct qemu_job job = {.machine = machine_for(map, request), .ram_file = guest->file};
    if (!needs_own_qemu(request))
        qemu_pool_prestart(guest->qemus, &job);
}

bool launch_run(struct guest *guest, const struct launch_map *map,
                const struct launch_request *request, struct launch_result *result,
                GError **error) {
    launch_prestart(guest, map, request);
    g_autoptr(Dumps) dumps = dumps_new(error);
    if (!dumps || !residency_arrange(guest, map, request->debugger != NULL, error) ||
        !load(guest, map, request, error))
        return false;
    if (request->emit_dir && !emit_launch(request->emit_dir, guest, map, error))
        return false;
    guest_unmap_pages(guest);

    g_autoptr(Stream) stream = stream_new(map, request->listeners);
    const struct qemu_job job = {
        .machine = machine_for(map, request),
        .ram_file = guest->file,
        .dump_file = dumps->file,
        .timeout_seconds = request->debugger ? 0 : SILENCE_LIMIT_SECONDS,
        .cancelled = request->cancelled,
        .take = take_events,
        .context = stream,
        .debugger = request->debugger,
    };
    bool ran =
        needs_own_qemu(request) ? qemu_run(&job, error) : qemu_pool_run(guest->qemus, &job, error);
    if (!ran || !stream_finish(stream, error) || !dumps_open(dumps, error))
        return false;
    *result = (struct launch_result){stream->exited == map->risc_count, g_steal_pointer(&dumps)};
    return true;
}
