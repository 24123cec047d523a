/* Hands each launch's counters to the plugin in QEMU, and takes them back. */
#include "host/analysis/profile/profile.h"

#include <unistd.h>

#include "host/base/numbers.h"
#include "host/base/process.h"
#include "host/image/code/code.h"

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

static struct listing *listing_of(const struct profiler *profiler, unsigned risc) {
    struct listing **listing = &profiler->listings.items[profiler->first];
    while ((*listing)->kernel != profiler->map->agents[risc].kernel)
        listing++;
    return *listing;
}

static off_t offset_of(uint32_t counter) {
    return (off_t)(sizeof(struct counter_file) + counter * sizeof(struct counter));
}

static bool write_roles(int file, const struct listing *listing, struct counter_range range) {
    g_autofree struct counter *counters = g_new0(struct counter, range.count);
    size_t bytes = range.count * sizeof *counters;
    assign_roles(listing, counters);
    return pwrite(file, counters, bytes, offset_of(range.first)) == (ssize_t)bytes;
}

/* The RISCs' counters follow one another. The file is sparse, so code that never runs is free. */
static bool lay_out(const struct profiler *profiler) {
    g_autofree struct counter_file *header = g_malloc0(sizeof *header);
    uint32_t next = 0;
    for (unsigned risc = 0; risc < profiler->map->risc_count; risc++) {
        const struct listing *listing = listing_of(profiler, risc);
        unsigned slot = (listing->image->code.address - CRADLE_CODE_BASE) / CRADLE_CODE_SLOT_BYTES;
        header->riscs[risc] = (struct counter_range){next, (uint32_t)word_count(listing)};
        next += header->riscs[risc].count;
        if (header->slots[slot].count > 0)
            continue;
        header->slots[slot] = header->riscs[risc];
        if (!write_roles(profiler->file, listing, header->slots[slot]))
            return false;
    }
    return pwrite(profiler->file, header, sizeof *header, 0) == sizeof *header &&
           ftruncate(profiler->file, offset_of(next)) == 0;
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    struct profiler *profiler = context;
    profiler->map = map;
    profiler->first = profiler->end;
    profiler->end += map->program->kernels.count;
    profiler->file = memory_file_new(NULL, error);
    if (profiler->file < 0)
        return false;
    if (!lay_out(profiler)) {
        fail_errno(error, "cannot make the profile's counters");
        close(profiler->file);
        return false;
    }
    profiler->path = g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), profiler->file);
    request->counters_path = profiler->path;
    return true;
}

static uint64_t total_of(const struct listing *listing, const struct counter *counters) {
    uint64_t total = 0;
    for (size_t i = 0; i < word_count(listing); i++)
        total += counters[i].times;
    return total;
}

static void add_to_sum(struct listing *listing, const struct counter *counters) {
    if (listing->core_count++ == 0)
        listing->counters = g_new0(struct counter, word_count(listing));
    for (size_t i = 0; i < word_count(listing); i++) {
        struct counter *sum = &listing->counters[i];
        sum->times += counters[i].times;
        sum->in_library += counters[i].in_library;
        sum->callee = counters[i].callee ?: sum->callee;
    }
}

static void show(struct listing *listing, const struct counter *counters, int core) {
    g_free(listing->shown);
    listing->shown = g_memdup2(counters, word_count(listing) * sizeof *counters);
    listing->core = listing->kernel->cores.count > 1 ? core : EVERY_CORE;
}

static void take_counters(const struct profiler *profiler, unsigned risc, uint32_t first) {
    struct listing *listing = listing_of(profiler, risc);
    int core = (int)profiler->map->agents[risc].core;
    size_t bytes = word_count(listing) * sizeof(struct counter);
    g_autofree struct counter *counters = g_malloc(bytes);
    if ((profiler->core >= 0 && profiler->core != core) ||
        pread(profiler->file, counters, bytes, offset_of(first)) != (ssize_t)bytes)
        return;
    add_to_sum(listing, counters);
    if (profiler->core == EVERY_CORE)
        show(listing, listing->counters, EVERY_CORE);
    else if (!listing->shown || total_of(listing, counters) > profile_shown_total(listing))
        show(listing, counters, core);
}

static void end(void *context) {
    const struct profiler *profiler = context;
    for (uint32_t risc = 0, first = 0; risc < profiler->map->risc_count; risc++) {
        take_counters(profiler, risc, first);
        first += (uint32_t)word_count(listing_of(profiler, risc));
    }
    close(profiler->file);
    g_free(profiler->path);
}

struct observer profiler_observer(struct profiler *profiler) {
    return (struct observer){begin, end, profiler};
}

uint64_t profile_total(const struct listing *listing) {
    return total_of(listing, listing->counters);
}

uint64_t profile_shown_total(const struct listing *listing) {
    return total_of(listing, listing->shown);
}
