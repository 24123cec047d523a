/* A profile in Callgrind's format: each kernel is an object, and each instruction has its line. */
#include <inttypes.h>

#include "host/analysis/profile/profile.h"
#include "host/base/output.h"

/* Callgrind's name for a file that is not known. */
#define NO_FILE "???"

/* The bits of `ret`, which may lead into the library, but is no call. */
enum { RETURN = 0x00008067 };

/* A name runs to the end of its line. */
static void write_name(FILE *stream, const char *key, const char *name) {
    g_autofree char *plain = g_strdelimit(g_strdup(name), "\r\n", ' ');
    fprintf(stream, "%s%s\n", key, plain);
}

static void write_function(FILE *stream, const char *file_key, const char *function_key,
                           const struct listing_entry *entry) {
    g_autofree char *path =
        entry->line.file ? g_canonicalize_filename(entry->line.file, NULL) : NULL;
    write_name(stream, file_key, path ?: NO_FILE);
    write_name(stream, function_key, profile_function(entry));
}

static void write_cost(FILE *stream, const struct listing_entry *entry, uint64_t instructions) {
    fprintf(stream, "0x%x %u %" PRIu64 "\n", entry->instruction.address, entry->line.line,
            instructions);
}

static void write_listing(FILE *stream, const struct listing *listing) {
    g_autofree char *file = g_path_get_basename(listing->kernel->path);
    g_autofree char *object = g_strdup_printf("%s on %s", file, risc_name(listing->kernel->risc));
    write_name(stream, "\nob=", object);
    const struct listing_entry *last = NULL;
    for (unsigned i = 0; i < listing->entries.count; i++) {
        const struct listing_entry *entry = listing_entry(listing, i);
        const struct counter *counter = &listing->counters[listing_word(listing, entry)];
        if (counter->times == 0)
            continue;
        if (!last || last->line.file != entry->line.file ||
            profile_function(last) != profile_function(entry))
            write_function(stream, "fl=", "fn=", entry);
        last = entry;
        write_cost(stream, entry, counter->times);
        if (counter->in_library == 0 || entry->instruction.bits == RETURN)
            continue;
        write_function(stream, "cfi=", "cfn=", listing_at(listing, counter->callee));
        fprintf(stream, "calls=%" PRIu64 " 0x%x 0\n", counter->times, counter->callee);
        write_cost(stream, entry, counter->in_library);
    }
}

bool profile_save_callgrind(struct listing_list listings, const char *case_path, const char *path,
                            GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    fputs("# callgrind format\nversion: 1\ncreator: cradle " CRADLE_VERSION "\n", output->stream);
    write_name(output->stream, "cmd: ", case_path);
    fputs("positions: instr line\nevents: Ir\n", output->stream);
    uint64_t total = 0;
    FOR_EACH (listing, listings) {
        if (listing->counters && listing->chosen) {
            write_listing(output->stream, listing);
            total += profile_total(listing);
        }
    }
    fprintf(output->stream, "\ntotals: %" PRIu64 "\n", total);
    return output_commit(output, error);
}
