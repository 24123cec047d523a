/*
 * Reads the event stream and passes each event to its listeners.
 *
 * A kernel's stray store can reach the firmware's data, so nothing in the stream is trusted.
 */
#pragma once

#include "host/launch/listener.h"
#include "host/launch/map.h"

struct stream {
    const struct launch_map *map;
    struct listener_list listeners;
    GByteArray *unread;
    uint64_t index;
    unsigned exited; /* RISCs that ran to their end */
    bool ended;
};

/* `listeners` must outlive the stream. */
struct stream *stream_new(const struct launch_map *map, struct listener_list listeners);
void stream_free(struct stream *stream);

typedef struct stream Stream;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, stream_free)

/* The bytes may be cut anywhere. */
bool stream_feed(struct stream *stream, const uint8_t *bytes, size_t size, GError **error);

/* Fails unless the last event has come. */
bool stream_finish(const struct stream *stream, GError **error);
