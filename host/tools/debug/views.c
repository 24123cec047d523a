#include "host/tools/debug/views.h"

#include "host/base/text.h"
#include "host/launch/config.h"
#include "host/tools/debug/describe.h"

static char *current_line(struct target *target, unsigned risc) {
    const struct agent *agent = &target->map->agents[risc];
    uint32_t registers[REGISTER_COUNT];
    size_t ram_bytes = agent_local_ram_bytes(target->map->chip, agent);
    g_autofree uint8_t *ram = g_malloc0(ram_bytes);
    AUTO_LIST struct frame_list frames = {0};
    target_get_registers(target, risc, registers);
    image_frames_at(agent->image, registers[REGISTER_PC], &frames);
    if (frames.count == 0 && registers[REGISTER_SP] != 0) { /* in a function of the HAL's */
        target_read(target, risc, CRADLE_LOCAL_RAM_BASE, ram, ram_bytes);
        image_unwind(agent->image, registers[REGISTER_PC], registers, ram, ram_bytes, &frames);
    }
    const struct frame *frame = frames.count ? &frames.items[0] : NULL;
    g_autofree char *file = g_filename_display_basename(frame ? frame->file : agent->kernel->path);
    return frame ? g_strdup_printf("%s:%u", file, frame->line) : g_steal_pointer(&file);
}

bool view_cores(const struct debug_query *query, GError **error) {
    (void)error;
    struct control *control = query->control;
    g_string_append_printf(query->answer, "  %6s  %-14s  %-24s  %s\n", "thread", "RISC", "line",
                           "state");
    for (unsigned risc = 0; risc < query->map->risc_count; risc++) {
        g_autofree char *label = describe_risc(query->map, risc);
        g_autofree char *line = current_line(control->target, risc);
        g_autofree char *state = describe_state(control->target, control->state, risc);
        g_string_append_printf(query->answer, "%c %6u  %-14s  %-24s  %s\n",
                               risc == query->risc ? '*' : ' ', gdb_thread_of(risc), label, line,
                               state);
    }
    return true;
}

static void add_cb(const struct debug_query *query, const struct cb *cb) {
    const struct cb_state *buffer = &query->control->state->cbs[query->core][cb->index];
    g_string_append_printf(query->answer, "%2u  %-10s  %9u  %5u  %4u  %6u  %6u  %#8x  %#8x\n",
                           cb->index, format_name(cb->format), cb->page_bytes,
                           cb->total_bytes / cb->page_bytes, buffer->pushed - buffer->popped,
                           buffer->pushed, buffer->popped, cb->address + buffer->front,
                           cb->address + buffer->back);
}

static void add_queued(const struct debug_query *query, unsigned index, const char *move,
                       uint32_t pages) {
    if (pages > 0)
        g_string_append_printf(query->answer, "CB %u: a %s of %u page%s is still queued.\n", index,
                               move, pages, text_plural(pages));
}

static void add_trisc_remarks(const struct debug_query *query) {
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++) {
        const struct cb_state *buffer = &query->control->state->cbs[query->core][index];
        add_queued(query, index, "push", buffer->queued_pushes);
        add_queued(query, index, "pop", buffer->queued_pops);
    }
    if (target_tensix(query->control->target, query->risc))
        g_string_append_printf(query->answer,
                               "These are bytes. A TRISC's own fifo_* fields count units of %u.\n",
                               1U << CRADLE_TRISC_CB_SHIFT);
}

static bool has_none(const struct debug_query *query, const char *things) {
    g_autofree char *core = node_name(query->map, query->core);
    g_string_printf(query->answer, "There are no %s on %s.\n", things, core);
    return true;
}

bool view_cbs(const struct debug_query *query, GError **error) {
    (void)error;
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++) {
        const struct cb *cb = program_cb(query->map->program, query->core, index);
        if (cb)
            add_cb(query, cb);
    }
    if (query->answer->len == 0)
        return has_none(query, "circular buffers");
    g_string_prepend(
        query->answer,
        "CB  format      page size  pages  held  pushed  popped  read ptr  write ptr\n");
    add_trisc_remarks(query);
    return true;
}

bool view_semaphores(const struct debug_query *query, GError **error) {
    (void)error;
    FOR_EACH (semaphore, query->map->program->semaphores) {
        uint32_t address = config_semaphore(query->map->chip->board, semaphore->id), value = 0;
        if (core_list_find(&semaphore->cores, query->core) >= 0 &&
            target_read(query->control->target, query->risc, address, &value, sizeof value))
            g_string_append_printf(query->answer, "semaphore %u at %#x is %u\n", semaphore->id,
                                   address, value);
    }
    return query->answer->len > 0 || has_none(query, "semaphores");
}

bool view_transfers(const struct debug_query *query, GError **error) {
    (void)error;
    bool everywhere = query_number(query, "all", false);
    for (unsigned risc = 0; risc < query->map->risc_count; risc++) {
        bool is_local = query->map->agents[risc].core == query->core;
        for (const GList *link = query->control->state->in_flight[risc].head; link;
             link = link->next) {
            const struct issue_event *transfer = link->data;
            if (!everywhere && !is_local && transfer->node != query->core)
                continue;
            g_autofree char *text = describe_transfer(query->map, transfer);
            g_string_append_printf(query->answer, "%s\n", text);
        }
    }
    if (query->answer->len == 0 && everywhere)
        g_string_append(query->answer, "There are no transfers in flight.\n");
    return query->answer->len > 0 || has_none(query, "transfers in flight");
}
