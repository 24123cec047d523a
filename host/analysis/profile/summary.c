/* A profile as text: by function, by line, and the slow operations that loops repeat. */
#include <string.h>

#include "host/analysis/profile/profile.h"
#include "host/base/text_table.h"

/* An operation that each core runs this often is in a loop, and worth a remark. */
enum { HOT_TIMES = 16 };

/* What adds up under one name, or one line, or both. The strings are interned. */
struct profile_row {
    struct origin origin;
    const char *name;
    uint64_t instructions;
    uint64_t times;
};

struct profile_row_list LIST_OF(struct profile_row);

static unsigned hash_row(const void *key) {
    const struct profile_row *row = key;
    return g_direct_hash(row->origin.file) ^ g_direct_hash(row->name) ^ row->origin.line;
}

static int same_row(const void *one, const void *other) {
    const struct profile_row *a = one, *b = other;
    return a->origin.file == b->origin.file && a->origin.line == b->origin.line &&
           a->name == b->name;
}

static int most_instructions_first(const void *one, const void *other) {
    const struct profile_row *a = one, *b = other;
    if (a->instructions != b->instructions)
        return a->instructions > b->instructions ? -1 : 1;
    return g_strcmp0(a->origin.file, b->origin.file)
               ?: (int)(a->origin.line - b->origin.line)
                      ?: g_strcmp0(a->name, b->name);
}

/* What one instruction adds to a table; nothing if it has no instructions. */
typedef struct profile_row row_of(const struct listing *listing, const struct listing_entry *entry);

static struct profile_row_list sum_rows(const struct listing *listing, row_of *describe,
                                        uint64_t most_rows) {
    g_autoptr(GHashTable) sums = g_hash_table_new_full(hash_row, same_row, g_free, NULL);
    for (unsigned i = 0; i < listing->entries.count; i++) {
        const struct profile_row row = describe(listing, listing_entry(listing, i));
        struct profile_row *sum = g_hash_table_lookup(sums, &row);
        if (sum) {
            sum->instructions += row.instructions;
            sum->times += row.times;
        } else if (row.instructions > 0) {
            g_hash_table_add(sums, g_memdup2(&row, sizeof row));
        }
    }
    struct profile_row_list rows = {0};
    GHashTableIter walk;
    g_hash_table_iter_init(&walk, sums);
    for (void *row; g_hash_table_iter_next(&walk, &row, NULL);)
        list_add(&rows, *(struct profile_row *)row);
    list_sort(&rows, most_instructions_first);
    rows.count = (unsigned)MIN(rows.count, most_rows);
    return rows;
}

static struct profile_row by_function(const struct listing *listing,
                                      const struct listing_entry *entry) {
    return (struct profile_row){.origin.file = entry->line.file,
                                .name = profile_function(entry),
                                .instructions = listing_counter(listing, entry)->times};
}

static struct profile_row by_line(const struct listing *listing,
                                  const struct listing_entry *entry) {
    const struct counter *counter = listing_counter(listing, entry);
    return (struct profile_row){.origin = {entry->line.file, entry->line.line},
                                .instructions =
                                    entry->line.file ? counter->times + counter->in_library : 0};
}

static bool is_division(const char *opcode) {
    return g_str_has_prefix(opcode, "div") || g_str_has_prefix(opcode, "rem");
}

/* libgcc names its routines after the machine modes that they work on. */
static const char *slow_routine(const char *symbol) {
    if (!g_str_has_prefix(symbol, "__"))
        return NULL;
    if (strstr(symbol, "sf") || strstr(symbol, "df") || strstr(symbol, "tf"))
        return "soft float";
    return strstr(symbol, "divdi") || strstr(symbol, "moddi") ? "64-bit division" : NULL;
}

static const char *operation_name(const char *what, const char *how) {
    g_autofree char *name = g_strdup_printf("%s (%s)", what, how);
    return g_intern_string(name);
}

static struct profile_row by_slow_operation(const struct listing *listing,
                                            const struct listing_entry *entry) {
    const struct counter *counter = listing_counter(listing, entry);
    struct profile_row row = {{entry->line.file, entry->line.line}, .times = counter->times};
    const char *callee = counter->in_library ? listing_at(listing, counter->callee)->symbol : "";
    unsigned cores = listing->core == EVERY_CORE ? listing->core_count : 1;
    if (counter->times < (uint64_t)HOT_TIMES * cores || slow_routine(entry->symbol))
        return row;
    if (is_division(entry->instruction.name))
        row.name =
            operation_name("division", entry->line.file ? entry->instruction.name : entry->symbol);
    else if (slow_routine(callee))
        row.name = operation_name(slow_routine(callee), callee);
    row.instructions = row.name ? counter->in_library ?: counter->times : 0;
    return row;
}

static void add_cost(struct text_table *table, const struct profile_row *row, uint64_t total) {
    text_table_add_count(table, row->instructions);
    text_table_add(table, "%s", digits_percentage((double)row->instructions, (double)total).text);
}

static void add_place(struct text_table *table, struct origin origin) {
    g_autofree char *file = g_path_get_basename(origin.file ?: "(library)");
    if (origin.line)
        text_table_add(table, "%s:%u", file, origin.line);
    else
        text_table_add(table, "%s", file);
}

static void write_functions(struct text_buffer *out, struct profile_row_list rows, uint64_t total) {
    struct text_table table =
        text_table_open("rrll", (const char *[]){"instructions", "share", "file", "function"});
    for (unsigned i = 0; i < rows.count; i++) {
        const struct profile_row *row = &rows.items[i];
        add_cost(&table, row, total);
        add_place(&table, row->origin);
        text_table_add(&table, "%s", row->name);
    }
    text_table_close(&table, out);
}

static void write_lines(struct text_buffer *out, struct profile_row_list rows, uint64_t total) {
    struct text_table table =
        text_table_open("rrll", (const char *[]){"instructions", "share", "line", "source"});
    for (unsigned i = 0; i < rows.count; i++) {
        const struct profile_row *row = &rows.items[i];
        g_autofree char *source = text_source_line(out, row->origin);
        add_cost(&table, row, total);
        add_place(&table, row->origin);
        text_table_add(&table, "%s", g_strstrip(source));
    }
    text_table_close(&table, out);
}

static void write_slow_operations(struct text_buffer *out, struct profile_row_list rows,
                                  uint64_t total) {
    struct text_table table = text_table_open(
        "rrlrl", (const char *[]){"instructions", "share", "line", "times", "slow, and in a loop"});
    for (unsigned i = 0; i < rows.count; i++) {
        const struct profile_row *row = &rows.items[i];
        add_cost(&table, row, total);
        add_place(&table, row->origin);
        text_table_add_count(&table, row->times);
        text_table_add(&table, "%s", row->name);
    }
    text_table_close(&table, out);
}

static void write_title(struct text_buffer *out, const struct listing *listing) {
    listing_write_title(out, listing);
    text_write(out, COLOUR_BOLD, ", %s instructions",
               digits_grouped(profile_shown_total(listing)).text);
    if (listing->core != EVERY_CORE && listing->core_count > 1)
        text_write(out, COLOUR_PLAIN, ": the slowest of %u cores, which have %s in all",
                   listing->core_count, digits_grouped(profile_total(listing)).text);
    text_end_line(out);
    text_end_line(out);
}

static void write_tables(struct text_buffer *out, const struct listing *listing,
                         uint64_t most_rows) {
    uint64_t total = profile_shown_total(listing);
    struct profile_row_list functions = sum_rows(listing, by_function, most_rows);
    struct profile_row_list lines = sum_rows(listing, by_line, most_rows);
    struct profile_row_list slow_operations = sum_rows(listing, by_slow_operation, most_rows);
    write_functions(out, functions, total);
    write_lines(out, lines, total);
    write_slow_operations(out, slow_operations, total);
    list_clear(&functions);
    list_clear(&lines);
    list_clear(&slow_operations);
}

static int slowest_first(const void *one, const void *other) {
    uint64_t a = profile_shown_total(*(const struct listing *const *)one);
    uint64_t b = profile_shown_total(*(const struct listing *const *)other);
    return (a < b) - (a > b);
}

void profile_write(struct text_buffer *out, struct listing_list listings, uint64_t most_rows,
                   bool with_code) {
    AUTO_LIST struct listing_list sorted = {0};
    FOR_EACH (listing, listings) {
        if (listing->counters && listing->chosen)
            list_add(&sorted, listing);
    }
    list_sort(&sorted, slowest_first);
    FOR_EACH (listing, sorted) {
        if (with_code)
            listing_write(out, listing);
        write_title(out, listing);
        write_tables(out, listing, most_rows);
    }
}
