#include "host/analysis/estimate/page/html.h"

#include <string.h>

#include "host/base/text.h"

G_GNUC_PRINTF(2, 0) static void write_text(FILE *out, const char *format, va_list arguments) {
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(bytes);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    fputs(escaped, out);
}

void html_text(FILE *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text(out, format, arguments);
    va_end(arguments);
}

void html_element(FILE *out, const char *tag, const char *format, ...) {
    fprintf(out, "<%s>", tag);
    va_list arguments;
    va_start(arguments, format);
    write_text(out, format, arguments);
    va_end(arguments);
    fprintf(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}

void html_table_open(FILE *out, const char *class, const char *sides, const char *const *headings) {
    fprintf(out, "<div class='scrolls'><table class='%s'><thead><tr>", class);
    for (unsigned i = 0; sides[i]; i++)
        html_element(out, sides[i] == 'r' ? "th class='count'" : "th", "%s", headings[i]);
    fputs("</tr></thead><tbody>", out);
}

void html_table_close(FILE *out) {
    fputs("</tbody></table></div>\n", out);
}

void html_count_cell(FILE *out, uint64_t count) {
    html_element(out, "td class='count'", "%s", digits_grouped(count).text);
}

void html_share_cell(FILE *out, const char *colour, uint64_t part, uint64_t whole) {
    const struct digits share = html_share(part, whole);
    fprintf(out,
            "<td class='share'><b>%s</b><span class='meter'><i class='%s' style='width:%s'></i>"
            "</span></td>",
            share.text, colour, share.text);
}
