#include "host/analysis/profile/listing.h"

#include <string.h>
#include <unistd.h>

#include "host/base/options.h"
#include "host/base/text.h"
#include "host/base/text_table.h"
#include "host/image/code/code.h"
#include "host/image/strlist.h"
#include "host/image/toolchain.h"
#include "host/model/chip/cores.h"

enum { TIMEOUT_SECONDS = 60 };

static char *output_of(const char *const *argv, const int *files, size_t file_count,
                       GError **error) {
    const struct tool_run run = {
        {argv, NULL, files, file_count}, TIMEOUT_SECONDS, .whole_output = true};
    struct tool_result result;
    if (!tool_run(&run, &result, error))
        return NULL;
    if (result.outcome == TOOL_SUCCEEDED)
        return g_strchomp(result.output);
    fail_broken(error, "%s failed:\n%s", argv[0], result.output);
    g_free(result.output);
    return NULL;
}

static char *disassemble(const char *objdump, const struct image *image, GError **error) {
    const char *const argv[] = {objdump,      "--disassemble",      "--disassemble-zeroes",
                                "--demangle", "--no-show-raw-insn", "/dev/fd/3",
                                NULL};
    int file = memory_file_new(image->elf, error);
    if (file < 0)
        return NULL;
    char *text = output_of(argv, &file, 1, error);
    close(file);
    return text;
}

/* objdump names any address that it can work out after the nearest symbol, however far that is. */
static void fix_comment(GString *text, const struct image *image) {
    const char *comment = strstr(text->str, " # ");
    uint32_t address = comment ? (uint32_t)g_ascii_strtoull(comment + strlen(" # "), NULL, 16) : 0;
    if (!comment || segment_holds(&image->code, address) || segment_holds(&image->data, address) ||
        address - CRADLE_PORT_BASE < sizeof(struct cradle_port))
        return;
    g_string_truncate(text, (size_t)(comment - text->str));
}

/* Marks each post and each call into the engine, with the call of the API that it is part of. */
static void explain_hal(GString *text, const struct image *image, uint32_t address) {
    enum cradle_call call;
    bool calls = code_calls_engine(image, address, &call);
    if (calls && call == CRADLE_CALL_DRAIN) {
        g_string_append(text, " # only if the ring is full; the post ends here");
    } else if (calls || code_starts_post(image, address)) {
        const char *function = image_library_call_at(image, address);
        const char *comment = strstr(text->str, " # "); /* objdump's, on the port's address */
        if (comment)
            g_string_truncate(text, (size_t)(comment - text->str));
        g_string_append(text, calls ? " # a call into the engine" : " # a post");
        if (function)
            g_string_append_printf(text, ", for %s()", function);
    }
}

/* `words` is like "lw\ta0,0(s0)". */
static char *tidy(const char *words, const struct image *image, uint32_t address) {
    int length = (int)strcspn(words, "\t");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%-7.*s %s", length, words, words + length + (words[length] != '\0'));
    fix_comment(text, image);
    explain_hal(text, image, address);
    return g_strchomp(g_string_free(text, FALSE));
}

static void add_entry(struct listing *listing, uint32_t address, const char *words,
                      const char *symbol) {
    const struct segment *code = &listing->image->code;
    uint32_t offset = address - code->address;
    uint32_t bits = 0;
    if (offset >= code->file_size)
        return;
    memcpy(&bits, code->bytes + offset, MIN(sizeof bits, code->file_size - offset));
    struct listing_entry entry = {
        instruction_decode(bits), tidy(words, listing->image, address), symbol, {0}};
    entry.instruction.address = address;
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(listing->image, address, &frames);
    if (frames.count > 0)
        entry.line = frames.items[0];
    list_add(&listing->entries, entry);
}

/* The lines that matter are "10000000 <symbol>:" and "10000000:\twords". */
static void read_entries(struct listing *listing, char *text) {
    const char *symbol = g_intern_static_string("");
    for (char *line; (line = strsep(&text, "\n"));) {
        char *rest = NULL;
        uint32_t address = (uint32_t)g_ascii_strtoull(line, &rest, 16);
        if (g_str_has_prefix(rest, " <") && g_str_has_suffix(rest, ">:")) {
            rest[strlen(rest) - 2] = '\0';
            symbol = g_intern_string(rest + 2);
        } else if (g_str_has_prefix(rest, ":\t")) {
            add_entry(listing, address, rest + 2, symbol);
        }
    }
}

static void listing_free(struct listing *listing) {
    FOR_EACH (entry, listing->entries)
        g_free(entry.text);
    list_clear(&listing->entries);
    g_free(listing->counters);
    g_free(listing->shown);
    g_free(listing);
}

void listing_list_clear(struct listing_list *listings) {
    list_clear_with(listings, listing_free);
}

static bool add_listing(struct listing_list *listings, const char *objdump,
                        const struct launch_map *map, unsigned position, GError **error) {
    const struct kernel *kernel = map->program->kernels.items[position];
    const struct image *image = map->images.items[position];
    g_autofree char *text = disassemble(objdump, image, error);
    if (!text)
        return false;
    struct listing *listing = g_new(struct listing, 1);
    *listing = (struct listing){map->chip, kernel, image, .chosen = true, .core = EVERY_CORE};
    list_add(listings, listing);
    read_entries(listing, text);
    return listing->entries.count > 0 ||
           fail_broken(error, "%s found no instructions in the image of %s", objdump, kernel->path);
}

bool listing_list_build(struct listing_list *listings, struct launch_map_list maps,
                        const cradle_options *options, GError **error) {
    const char *const ask[] = {options->cxx ?: DEFAULT_CXX, "-print-prog-name=objdump", NULL};
    g_autofree char *objdump = output_of(ask, NULL, 0, error);
    if (!objdump)
        return false;
    FOR_EACH (map, maps) {
        for (unsigned i = 0; i < map->program->kernels.count; i++) {
            if (!add_listing(listings, objdump, map, i, error))
                return false;
        }
    }
    return true;
}

bool listing_list_choose(struct listing_list listings, const char *risc, GError **error) {
    g_autoptr(GPtrArray) used = strlist_new();
    FOR_EACH (listing, listings) {
        strlist_add_once(used, risc_name(listing->kernel->risc));
        listing->chosen = !risc || g_str_equal(risc, risc_name(listing->kernel->risc));
    }
    if (!risc || g_ptr_array_find_with_equal_func(used, risc, g_str_equal, NULL))
        return true;
    g_autofree char *names = g_strjoinv(", ", (char **)strlist_vector(used));
    return fail_input(error, "--risc: the case has no kernel on '%s'; it has them on: %s", risc,
                      names);
}

const struct listing_entry *listing_at(const struct listing *listing, uint32_t address) {
    unsigned low = 0;
    for (unsigned high = listing->entries.count; high - low > 1;) {
        unsigned middle = (low + high) / 2;
        *(listing_entry(listing, middle)->instruction.address <= address ? &low : &high) = middle;
    }
    return listing_entry(listing, low);
}

void listing_write_title(struct text_buffer *out, const struct listing *listing) {
    const struct kernel *kernel = listing->kernel;
    text_write_origin(out, COLOUR_BOLD, (struct origin){kernel->path, 0});
    text_write(out, COLOUR_BOLD, "%s of ", risc_name(kernel->risc));
    if (listing->core == EVERY_CORE)
        text_write(out, COLOUR_BOLD, "%u core%s", kernel->cores.count,
                   text_plural(kernel->cores.count));
    else
        text_write(out, COLOUR_BOLD, CORE_FORMAT, CORE_XY(listing->chip, listing->core));
}

static void write_source(struct text_buffer *out, struct frame line) {
    g_autofree char *source = text_source_line(out, (struct origin){line.file, line.line});
    g_autofree char *file = g_path_get_basename(line.file);
    text_write(out, COLOUR_NOTE, "  %s:%u:", file, line.line);
    text_write(out, COLOUR_BOLD, " %s", g_strstrip(source));
    text_end_line(out);
}

static void write_entry(struct text_buffer *out, const struct listing *listing,
                        const struct listing_entry *entry) {
    if (listing->counters) {
        uint64_t times = listing_counter(listing, entry)->times;
        text_write(out, COLOUR_PLAIN, "%15s", times ? digits_grouped(times).text : "");
    }
    text_write(out, COLOUR_PLAIN, "    %08x  %s", entry->instruction.address, entry->text);
    text_end_line(out);
}

void listing_write(struct text_buffer *out, const struct listing *listing) {
    listing_write_title(out, listing);
    text_write(out, COLOUR_BOLD, ", %s bytes of code",
               digits_grouped(listing->image->code_bytes).text);
    text_end_line(out);
    struct listing_entry last = {0};
    for (unsigned i = 0; i < listing->entries.count; i++) {
        const struct listing_entry *entry = listing_entry(listing, i);
        if (entry->symbol != last.symbol) {
            text_end_line(out);
            text_write(out, COLOUR_GOOD, "%s:", entry->symbol);
            text_end_line(out);
            last.line.file = NULL;
        }
        if (entry->line.file &&
            (entry->line.file != last.line.file || entry->line.line != last.line.line))
            write_source(out, entry->line);
        write_entry(out, listing, entry);
        last = *entry;
    }
    text_end_line(out);
}
