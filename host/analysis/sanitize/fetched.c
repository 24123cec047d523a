#include "host/analysis/sanitize/fetched.h"

#include "host/analysis/sanitize/history.h"

struct flag_copy {
    uint32_t address; /* of its first byte */
    uint32_t size;
    uint32_t read;
    struct signal *signal;
    uint64_t version;
};

struct flag_copy_list LIST_OF(struct flag_copy);

struct fetched_flags {
    struct flag_copy_list by_node[NODE_COUNT]; /* sorted by address */
};

struct fetched_flags *fetched_new(void) {
    return g_new0(struct fetched_flags, 1);
}

void fetched_free(struct fetched_flags *fetched) {
    for (unsigned node = 0; node < NODE_COUNT; node++)
        list_clear(&fetched->by_node[node]);
    g_free(fetched);
}

/* The position of the first that starts at the address or later. */
static unsigned position_of(const struct flag_copy_list *copies, uint32_t address) {
    unsigned low = 0, high = copies->count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (copies->items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void fetched_add(struct sanitizer *sanitizer, uint32_t read, struct signal *signal) {
    const struct access *access = access_at(sanitizer, read);
    uint32_t start = MAX(signal->word.address, access->from);
    uint32_t end = MIN(signal->word.address + WORD_BYTES, access->from + access->size);
    const struct flag_copy copy = {access->to + (start - access->from), end - start, read, signal,
                                   signal_version(signal)};
    struct flag_copy_list *copies = &sanitizer->fetched->by_node[access->to_node];
    unsigned position = position_of(copies, copy.address);
    if (position < copies->count && copies->items[position].address == copy.address)
        copies->items[position] = copy;
    else
        list_insert(copies, position, copy);
}

/* With no test, the agent follows every update. Copies that have been overwritten are dropped. */
static bool look_at_copies(struct sanitizer *sanitizer, struct thread_state *thread,
                           struct range range, const struct signal_test *test) {
    struct flag_copy_list *copies = &sanitizer->fetched->by_node[range.node];
    bool found = false;
    for (unsigned i = position_of(copies, range.address - MIN(range.address, WORD_BYTES - 1));
         i < copies->count && copies->items[i].address < range.address + range.size; i++) {
        const struct flag_copy copy = copies->items[i];
        const struct history *history;
        history_run(sanitizer, (struct range){range.node, copy.address, 1}, &history);
        if (history->writer != copy.read) {
            list_remove(copies, i--);
        } else if (copy.address + copy.size > range.address) {
            found = true;
            if (test)
                signal_wait_until(sanitizer, thread, copy.signal, copy.version, test);
            else
                signal_read(sanitizer, thread, copy.signal, copy.version);
        }
    }
    return found;
}

void fetched_use(struct sanitizer *sanitizer, struct thread_state *thread, struct range range) {
    if (sanitizer->fetched->by_node[range.node].count > 0)
        look_at_copies(sanitizer, thread, range, NULL);
}

bool fetched_poll(struct sanitizer *sanitizer, struct thread_state *thread, struct range range,
                  const struct signal_test *test) {
    return look_at_copies(sanitizer, thread, range, test);
}

void fetched_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    for (unsigned node = 0; node < NODE_COUNT; node++)
        FOR_EACH (copy, sanitizer->fetched->by_node[node])
            keep(sanitizer, copy.read);
}
