#include "qemu/plugin/log.h"

#include <stdio.h>
#include <unistd.h>

/* Past this many entries, an access that repeats is dropped, so that an endless loop has a bound.
 */
enum { LONG_LOG = 1 << 20 };

struct access_log access_log;
static unsigned handed_over;
static GHashTable *logged; /* in a long log: each instruction with each of its addresses */

/* What log_end_launch() needs, out of a stray store's reach. */
static struct plugin_mailbox mailbox_at_boot;
static char event_path[PATH_BYTES];

void log_open(void) {
    list_clear(&access_log.entries);
    access_log = (struct access_log){.first = 1};
    handed_over = 0;
    g_clear_pointer(&logged, g_hash_table_unref);
    mailbox_at_boot = launch->mailbox;
    memcpy(event_path, launch->event_path, sizeof event_path);
}

void log_close_entries(const struct watched_risc *risc) {
    if (!launch->mailbox.pending_at) {
        access_log.first += access_log.entries.count;
        access_log.entries.count = handed_over = 0;
        g_clear_pointer(&logged, g_hash_table_unref);
    }
    access_log.first_open = access_log.first + access_log.entries.count;
    access_log.open_head = *risc->head;
}

/* Filled in place: a copy of a structure that has just been put together stalls the processor. */
static struct log_entry *add(const struct watched_risc *risc, enum event_type type, uint32_t pc) {
    log_open_entry(risc, 0);
    list_add(&access_log.entries, (struct log_entry){0});
    struct log_entry *entry = &access_log.entries.items[access_log.entries.count - 1];
    entry->event.event =
        (struct event){type, risc->number, sizeof entry->event / sizeof(uint32_t), pc};
    entry->head = access_log.open_head;
    launch->mailbox.pending_at = access_log.entries.items[0].head;
    return entry;
}

static bool is_repeat_in_long_log(uint32_t pc, uint32_t address) {
    if (G_LIKELY(access_log.entries.count < LONG_LOG || !launch->mailbox.pending_at))
        return false;
    logged = logged ?: g_hash_table_new(NULL, NULL);
    return !g_hash_table_add(logged, GSIZE_TO_POINTER((gsize)address * G_MAXINT32 + pc));
}

struct log_entry *log_add_access(const struct watched_risc *risc, uint32_t pc, uint32_t address) {
    if (is_repeat_in_long_log(pc, address))
        return NULL;
    struct log_entry *entry = add(risc, EVENT_ACCESS, pc);
    entry->event.address = entry->last = address;
    return entry;
}

void log_enter(const struct watched_risc *risc, uint32_t pc) {
    add(risc, EVENT_ENTER, pc);
}

/* A call in which nothing was logged leaves no trace. */
void log_leave(const struct watched_risc *risc, uint32_t pc) {
    const struct log_entry *last = log_open_entry(risc, log_last_number());
    if (!last || last->event.event.type != EVENT_ENTER)
        add(risc, EVENT_LEAVE, pc);
    else if (--access_log.entries.count == 0)
        launch->mailbox.pending_at = 0;
}

void log_hand_over(void) {
    struct plugin_mailbox *mailbox = &launch->mailbox;
    struct access_event *to = plugin_unsent_end();
    unsigned count = 0;
    while (handed_over < access_log.entries.count && count < PLUGIN_BATCH_EVENTS &&
           access_log.entries.items[handed_over].head == mailbox->pending_at)
        to[count++] = access_log.entries.items[handed_over++].event;
    mailbox->appended = count;
    mailbox->pending_at =
        handed_over < access_log.entries.count ? access_log.entries.items[handed_over].head : 0;
}

/* 0 if the store has hit them, or their count. */
static size_t intact_unsent_bytes(uint32_t address) {
    size_t bytes = *(const uint32_t *)ram_at(mailbox_at_boot.unsent_words) * sizeof(uint32_t);
    bool hit = address - mailbox_at_boot.unsent_words < sizeof(uint32_t) ||
               address - mailbox_at_boot.unsent_events < bytes;
    return hit ? 0 : bytes;
}

_Noreturn void log_end_launch(uint32_t address) {
    const struct event end = {EVENT_END, NO_AGENT, sizeof end / sizeof(uint32_t), 0};
    FILE *events = fopen(event_path, "abe");
    if (!events)
        _exit(1);
    fwrite(ram_at(mailbox_at_boot.unsent_events), 1, intact_unsent_bytes(address), events);
    FOR_EACH (entry, access_log.entries)
        fwrite(&entry.event, sizeof entry.event, 1, events);
    fwrite(&end, sizeof end, 1, events);
    _exit(fclose(events) != 0);
}
