/* A suite's results as JUnit XML, which CI services show. */
#include "host/tools/suite/results.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, LAST_OF_BASIC_PLANE = 0xFFFF };

/* XML 1.0 has no way to write the others, not even by their numbers. */
static bool xml_allows(gunichar character) {
    if (character < ' ')
        return character == '\t' || character == '\n' || character == '\r';
    return character <= REPLACEMENT_CHARACTER || character > LAST_OF_BASIC_PLANE;
}

static char *xml_text(const char *bytes) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(text, xml_allows(character) ? character : REPLACEMENT_CHARACTER);
    }
    return g_markup_escape_text(text->str, -1);
}

/* `message` may be NULL. */
static void append_element(GString *xml, const char *tag, const char *message, const char *body) {
    g_string_append_printf(xml, "      <%s", tag);
    if (message) {
        g_autofree char *escaped = xml_text(message);
        g_string_append_printf(xml, " message=\"%s\"", escaped);
    }
    g_autofree char *text = xml_text(body);
    g_string_append_printf(xml, ">%s</%s>\n", text, tag);
}

static void open_case(GString *xml, const char *name, const char *path, double seconds) {
    char time[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *escaped_name = xml_text(name);
    g_autofree char *escaped_path = xml_text(path);
    g_string_append_printf(
        xml, "    <testcase classname=\"cradle\" name=\"%s\" file=\"%s\" time=\"%s\">\n",
        escaped_name, escaped_path, g_ascii_formatd(time, sizeof time, "%.3f", seconds));
}

static void append_case(GString *xml, const struct suite_case *item) {
    enum cradle_status status = cradle_report_status(item->report);
    unsigned warnings = report_warning_count(item->report);
    g_autofree char *report = cradle_report_text(item->report, false);
    open_case(xml, item->name, item->path, item->seconds);
    if (warnings > 0)
        g_string_append_printf(
            xml, "      <properties><property name=\"warnings\" value=\"%u\"/></properties>\n",
            warnings);
    if (status != CRADLE_PASS) {
        g_autofree char *summary = suite_case_summary(item);
        g_autofree char *message =
            item->seed ? g_strdup_printf("%s, with --seed %" G_GUINT64_FORMAT, summary, item->seed)
                       : g_strdup(summary);
        append_element(xml, status == CRADLE_FAIL ? "failure" : "error", message, report);
    }
    if (item->prints->len)
        append_element(xml, "system-out", NULL, item->prints->str);
    if (status == CRADLE_PASS && (warnings > 0 || item->report->compiler_output))
        append_element(xml, "system-err", NULL, report);
    g_string_append(xml, "    </testcase>\n");
}

static char *document(const GString *elements, unsigned tests, unsigned failures, unsigned errors) {
    return g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites>\n"
        "  <testsuite name=\"cradle\" tests=\"%u\" failures=\"%u\" errors=\"%u\">\n"
        "%s"
        "  </testsuite>\n"
        "</testsuites>\n",
        tests, failures, errors, elements->str);
}

char *suite_junit(const struct suite *suite, const GError *error) {
    g_autoptr(GString) elements = g_string_new(NULL);
    if (error) {
        open_case(elements, "cradle test", "", 0);
        append_element(elements, "error", error->message, error->message);
        g_string_append(elements, "    </testcase>\n");
        return document(elements, 1, 0, 1);
    }
    unsigned failures = 0;
    FOR_EACH (item, suite->cases) {
        failures += cradle_report_status(item->report) == CRADLE_FAIL;
        append_case(elements, item);
    }
    return document(elements, suite->cases.count, failures, suite_totals(suite).failed - failures);
}
