/* Hands each launch's counters to the plugin in QEMU, and takes them back. */
#include "host/tools/profile/profile.h"

#include <unistd.h>

#include "host/base/numbers.h"
#include "host/base/process.h"
#include "host/case/run.h"
#include "host/image/code/code.h"

struct profiler {
    struct listing_list listings;
    unsigned first; /* the listings of the launch under way */
    unsigned end;
    int file;
    char *path;
};

static size_t word_count(const struct listing *listing) {
    return divide_up(listing->image->code.size, INSTRUCTION_BYTES);
}

static void assign_roles(const struct listing *listing, struct counter *counters) {
    const struct segment *code = &listing->image->code;
    for (unsigned i = 0; i < listing->entries.count; i++) {
        const struct listing_entry *entry = listing_entry(listing, i);
        if (entry->line.file)
            counters[listing_word(listing, entry)].role = CODE_OF_USER;
    }
    /* No count includes the HAL's call when its ring is full (hal/cradle/engine.h). */
    for (uint32_t i = ENGINE_CALL_INSTRUCTIONS - 1; i < code->file_size / INSTRUCTION_BYTES; i++) {
        enum cradle_call call;
        if (!code_calls_engine(listing->image, code->address + i * INSTRUCTION_BYTES, &call) ||
            call != CRADLE_CALL_DRAIN)
            continue;
        for (unsigned back = 0; back < ENGINE_CALL_INSTRUCTIONS; back++)
            counters[i - back].role = CODE_UNCOUNTED;
    }
}

/* The listings' counters follow one another. */
static GBytes *lay_out(const struct profiler *profiler) {
    size_t words = 0;
    for (unsigned i = profiler->first; i < profiler->end; i++)
        words += word_count(profiler->listings.items[i]);
    size_t bytes = sizeof(struct counter_file) + words * sizeof(struct counter);
    struct counter_file *file = g_malloc0(bytes);
    for (unsigned i = profiler->first, next = 0; i < profiler->end; i++) {
        const struct listing *listing = profiler->listings.items[i];
        unsigned slot = (listing->image->code.address - CRADLE_CODE_BASE) / CRADLE_CODE_SLOT_BYTES;
        file->slots[slot].first = next;
        file->slots[slot].count = (uint32_t)word_count(listing);
        assign_roles(listing, &file->counters[next]);
        next += file->slots[slot].count;
    }
    return g_bytes_new_take(file, bytes);
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    struct profiler *profiler = context;
    profiler->first = profiler->end;
    profiler->end += map->program->kernels.count;
    g_autoptr(GBytes) zeroed = lay_out(profiler);
    profiler->file = memory_file_new(zeroed, error);
    if (profiler->file < 0)
        return false;
    profiler->path = g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), profiler->file);
    request->counters_path = profiler->path;
    return true;
}

static void end(void *context) {
    const struct profiler *profiler = context;
    off_t offset = sizeof(struct counter_file);
    for (unsigned i = profiler->first; i < profiler->end; i++) {
        struct listing *listing = profiler->listings.items[i];
        size_t bytes = word_count(listing) * sizeof(struct counter);
        listing->counters = g_malloc(bytes);
        if (pread(profiler->file, listing->counters, bytes, offset) != (ssize_t)bytes)
            g_clear_pointer(&listing->counters, g_free);
        offset += (off_t)bytes;
    }
    close(profiler->file);
    g_free(profiler->path);
}

void profile_run(const struct case_run *run, struct listing_list listings) {
    struct profiler profiler = {.listings = listings};
    const struct observer observer = {.begin = begin, .end = end, .context = &profiler};
    case_execute(run->test_case, run->build, run->options, &observer, run->report);
}

uint64_t profile_total(const struct listing *listing) {
    uint64_t total = 0;
    for (size_t i = 0; i < word_count(listing); i++)
        total += listing->counters[i].times;
    return total;
}
