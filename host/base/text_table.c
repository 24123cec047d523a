#include "host/base/text_table.h"

#include <inttypes.h>
#include <string.h>

struct text_table text_table_open(const char *sides, const char *const *headings) {
    struct text_table table = {sides, g_ptr_array_new_with_free_func(g_free)};
    for (size_t column = 0; sides[column]; column++)
        text_table_add(&table, "%s", headings[column]);
    return table;
}

void text_table_add(struct text_table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(table->cells, g_utf8_make_valid(cell, -1));
}

void text_table_add_count(struct text_table *table, uint64_t count) {
    text_table_add(table, "%s", digits_grouped(count).text);
}

/* Whether that cell and the rest of its row are blank. */
static bool row_is_over(const struct text_table *table, size_t columns, size_t cell) {
    while (!*(const char *)table->cells->pdata[cell]) {
        if (++cell % columns == 0)
            return true;
    }
    return false;
}

static void write_cells(const struct text_table *table, size_t columns, struct text_buffer *out) {
    g_autofree long *widths = g_new0(long, columns);
    for (size_t i = 0; i < table->cells->len; i++)
        widths[i % columns] = MAX(widths[i % columns], g_utf8_strlen(table->cells->pdata[i], -1));
    for (size_t i = 0; i < table->cells->len; i++) {
        const char *cell = table->cells->pdata[i];
        int slack = (int)(widths[i % columns] - g_utf8_strlen(cell, -1));
        bool to_right = table->sides[i % columns] == 'r';
        bool last = i % columns == columns - 1;
        if (!row_is_over(table, columns, i))
            text_write(out, i < columns ? COLOUR_BOLD : COLOUR_PLAIN, "  %*s%s%*s",
                       to_right ? slack : 0, "", cell, to_right || last ? 0 : slack, "");
        if (last)
            text_end_line(out);
    }
}

void text_table_close(struct text_table *table, struct text_buffer *out) {
    size_t columns = strlen(table->sides);
    if (columns > 0 && table->cells->len > columns) {
        write_cells(table, columns, out);
        text_end_line(out);
    }
    g_ptr_array_unref(table->cells);
}

struct digits digits_grouped(uint64_t count) {
    struct digits plain, digits = {0};
    int length = g_snprintf(plain.text, sizeof plain.text, "%" PRIu64, count);
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0)
            digits.text[to++] = ',';
        digits.text[to++] = plain.text[from];
    }
    return digits;
}

static struct digits with_unit(const char *format, double value, const char *unit) {
    struct digits digits;
    g_ascii_formatd(digits.text, sizeof digits.text, format, value);
    g_strlcat(digits.text, unit, sizeof digits.text);
    return digits;
}

struct digits digits_abridged(uint64_t count) {
    static const char *const UNITS[] = {"k", "M", "G", "T", "P", "E"};
    if (count < 10000)
        return with_unit("%.0f", (double)count, "");
    double value = (double)count / 1000;
    size_t unit = 0;
    for (; value >= 999.5; unit++)
        value /= 1000;
    return with_unit(value >= 99.95   ? "%.0f"
                     : value >= 9.995 ? "%.1f"
                                      : "%.2f",
                     value, UNITS[unit]);
}

struct digits digits_percentage(double part, double whole) {
    return with_unit("%.1f", whole > 0 ? 100 * part / whole : 0, "%");
}
