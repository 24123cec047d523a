#include "firmware/events.h"

#include <semihost.h>
#include <string.h>

#include "firmware/areas.h"
#include "firmware/dma.h"
#include "firmware/restart.h"

enum {
    BUFFER_WORDS = 32 * 1024,
    SPARE_WORDS = 16, /* always free, so that a small event needs no test for room */
    FULL_WORDS = BUFFER_WORDS - SPARE_WORDS,
    DUMP_CHUNK_BYTES = 128 * 1024,
    EXIT_HOST_GONE = 3,
};

ENTRY_POINT static uint32_t unsent_events[BUFFER_WORDS];
ENTRY_POINT static uint32_t unsent_words;
static uint32_t quiet_words; /* up to so many unsent, a commit has nothing more to do */
static int event_file;
static int dump_file;

static int open_or_quit(const char *path) {
    int file = sys_semihost_open(path, SH_OPEN_W_B);
    if (file < 0)
        sys_semihost_exit_extended(EXIT_HOST_GONE);
    return file;
}

static void write_or_quit(int file, const uint8_t *bytes, uint32_t size) {
    while (size > 0) {
        uint32_t left_out = sys_semihost_write(file, bytes, size);
        if (left_out >= size)
            sys_semihost_exit_extended(EXIT_HOST_GONE);
        bytes += size - left_out;
        size = left_out;
    }
}

void events_open(void) {
    event_file = open_or_quit(launch->event_path);
    mailbox->unsent_events = unsent_events;
    mailbox->unsent_words = &unsent_words;
    quiet_words = launch->flags & LAUNCH_PRECISE ? 0 : FULL_WORDS;
}

RARE void events_flush(void) {
    write_or_quit(event_file, (const uint8_t *)unsent_events, unsent_words * sizeof(uint32_t));
    unsent_words = 0;
}

#define BREAKPOINT_SITE ENTRY_POINT __attribute__((noipa, section(".debugger")))

BREAKPOINT_SITE void debugger_stop(uint32_t agent) {
    (void)agent;
}

BREAKPOINT_SITE void debugger_see_event(void) {}

PER_TRANSFER void *events_reserve(uint32_t bytes) {
    if (unlikely(unsent_words + bytes / sizeof(uint32_t) > BUFFER_WORDS))
        events_flush();
    return &unsent_events[unsent_words];
}

/* A debugger's launch is precise, so there every event is counted. */
RARE static void after_commit(uint32_t count) {
    static uint32_t events_sent;
    events_sent += count;
    if (events_sent > launch->stop_at_event - 1)
        debugger_see_event();
    if (unsent_words > FULL_WORDS)
        events_flush();
}

PER_TRANSFER void events_commit(uint32_t count, uint32_t bytes_each) {
    unsent_words += count * (bytes_each / sizeof(uint32_t));
    if (unlikely(unsent_words > quiet_words))
        after_commit(count);
}

PER_TRANSFER void events_send(enum event_type type, uint32_t agent, uint32_t site,
                              const void *event, uint32_t bytes, const void *payload,
                              uint32_t payload_bytes) {
    uint32_t whole = (bytes + payload_bytes + sizeof(uint32_t) - 1) & -sizeof(uint32_t);
    const struct event header = event_header(type, agent, site, whole);
    const uint32_t header_words = sizeof header / sizeof(uint32_t);
    bool is_small = whole <= SPARE_WORDS * sizeof(uint32_t);
    uint32_t *slot = is_small ? &unsent_events[unsent_words] : events_reserve(whole);
    memcpy(slot, &header, sizeof header);
    memcpy(slot + header_words, (const uint32_t *)event + header_words, bytes - sizeof header);
    if (payload_bytes)
        memcpy((uint8_t *)slot + bytes, payload, payload_bytes);
    events_commit(1, whole);
}

void events_fetch_from_plugin(void) {
    events_reserve(PLUGIN_BATCH_EVENTS * sizeof(struct access_event));
    ring_doorbell(DOORBELL_LOG);
    events_commit(mailbox->appended, sizeof(struct access_event));
}

PER_TRANSFER void events_mark(enum event_type type, uint32_t agent, uint32_t site) {
    const struct event event = {0};
    SEND(type, agent, site, &event);
}

/* QEMU copies each write whole. In small ones, each freed at once, no page is held twice. */
static void write_dump(const uint8_t *start, uint32_t bytes) {
    const struct dump_header header = {(uint32_t)start, bytes};
    write_or_quit(dump_file, (const uint8_t *)&header, sizeof header);
    for (uint32_t chunk; bytes > 0; start += chunk, bytes -= chunk) {
        chunk = bytes < DUMP_CHUNK_BYTES ? bytes : DUMP_CHUNK_BYTES;
        write_or_quit(dump_file, start, chunk);
        dma_discard((uint32_t)start, chunk);
    }
}

_Noreturn void events_close(void) {
    events_flush();
    dump_file = open_or_quit(launch->dump_path);
    areas_list_changes(write_dump);
    events_mark(EVENT_END, NO_AGENT, 0);
    events_flush();
    if (!launch->qemu_stays)
        sys_semihost_exit_extended(0);
    sys_semihost_close(dump_file);
    sys_semihost_close(event_file);
    restart_request();
}
