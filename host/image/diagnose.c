#include "host/image/diagnose.h"

#include "host/base/text.h"
#include "host/base/text_scan.h"
#include "host/image/strlist.h"
#include "host/image/unmodelled.h"

#define OUT_OF_SCOPE "Ethernet|fabric|sockets"
#define UNDECLARED                                                                                 \
    "'([\\w:]+)' (?:was not declared|has not been declared|does not name a type|that depend on a template)"
#define MISSING_HEADER "(\\S+): No such file or directory"

/* The capitals of upstream's hardware headers. Other capitals are taken for the host's defines. */
#define HARDWARE_NAME "^(NOC|MEM|RISCV|STREAM|TENSIX|ETH|NIU|OVERLAY)_"

/* Where upstream keeps the API, as opposed to the helpers of its operations. */
#define API_HEADER                                                                                 \
    "^(api|internal|experimental|hostdev\\w*|tt-metalium|noc|debug|tools|sfpu)/|"                  \
    "^((noc|tensix|risc|ckernel|llk)_|compute_kernel_api|sfpi)"

/* What constants of the wrong value lead to. */
#define VALUE_ERRORS                                                                               \
    "static assertion|non-constant condition|constant expression|non-'constexpr' function|"        \
    "by zero|shift count|of shift expression|size .*of array|zero-size array|array subscript|"     \
    "narrowing conversion|too many initializers|overflow in|flows off the end|"                    \
    "'get_named_\\w+' was not declared|changes value|control reaches end"

/* The ways in which a case's constants reach a kernel's text. */
#define USES_VALUES                                                                                \
    "compile_time_(?:var)?arg|_ct_arg|\\bargs::|TT_KERNEL|AccessorArgs|get_tile_|get_dataformat"

/* Fewer after the decisive error are all shown: they may list what a call could have meant. */
enum { MOST_LINES_AFTER = 12 };

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static struct diagnosis diagnosis_of(enum failure failure, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
static struct diagnosis diagnosis_of(enum failure failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct diagnosis diagnosis = {failure, g_strdup_vprintf(format, arguments), false};
    va_end(arguments);
    return diagnosis;
}

/*
 * A kernel may include fabric's headers and keep to one chip, so only an error in one of them
 * counts. Nothing but a kernel for an Ethernet core includes that core's.
 */
static char *out_of_scope_feature(const char *messages, const char *path, const char *source) {
    char *refused =
        scan_first(DIAGNOSE_ERROR_LINE ".*Cradle does not model (" OUT_OF_SCOPE ")", messages);
    g_autofree char *header = scan_first("^\\s*#\\s*include\\s*[\"<](.*ethernet/.*)", source);
    return refused ?: g_strdup(unmodelled_feature(path ?: "") ?: unmodelled_feature(header ?: ""));
}

static struct diagnosis missing_header(const char *header) {
    if (matches(API_HEADER, header))
        return diagnosis_of(FAILURE_UNSUPPORTED, "the header %s", header);
    return diagnosis_of(FAILURE_NEEDS_INPUT, "the folder that holds %s, by -I or TT_METAL_HOME",
                        header);
}

/* A name that the failing file does declare must have been left out by an #if. */
static bool declares(const char *text, const char *name) {
    g_autofree char *pattern =
        g_strdup_printf("\\b(?!return|else)\\w+[>&*]*[ \\t]+%s\\s*(=[^=]|[;{[(])", name);
    return matches("^\\s*#\\s*if", text) && matches(pattern, text);
}

static bool is_define(const char *name) {
    return matches("^[A-Z][A-Z0-9_]*$", name) && !matches(HARDWARE_NAME, name);
}

static struct diagnosis missing_defines(const char *messages) {
    g_autoptr(GPtrArray) names = scan_all(UNDECLARED, messages);
    g_autoptr(GPtrArray) defines = strlist_new();
    for (unsigned i = 0; i < names->len; i++) {
        if (is_define(names->pdata[i]))
            strlist_add_once(defines, names->pdata[i]);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)defines->pdata);
    return diagnosis_of(FAILURE_NEEDS_INPUT, "the define%s %s", text_plural(defines->len), list);
}

static struct diagnosis undeclared(const char *name, const char *messages, const char *text) {
    if (is_define(name))
        return missing_defines(messages);
    if (declares(text, name))
        return diagnosis_of(FAILURE_NEEDS_INPUT, "the defines under which it declares %s", name);
    return diagnosis_of(FAILURE_UNSUPPORTED, "%s, which nothing declares (is an #include missing?)",
                        name);
}

/* `text` is that of the kernel and of the file that the error lies in. */
static struct diagnosis classify_error(const char *error, const char *messages, const char *text) {
    g_autofree char *refused = scan_first("Cradle does not model ([^:\"]+)", error);
    if (refused)
        return diagnosis_of(FAILURE_UNSUPPORTED, "%s", refused);
    if (matches("^#error|^#(el)?if with no|^#include expects|must be defined", error))
        return diagnosis_of(FAILURE_NEEDS_INPUT, "defines: %s", error);
    if (matches(VALUE_ERRORS, error) && matches(USES_VALUES, text))
        return (struct diagnosis){FAILURE_NEEDS_INPUT, g_strconcat("real arguments: ", error, NULL),
                                  true};
    g_autofree char *header = scan_first(MISSING_HEADER, error);
    if (header)
        return missing_header(header);
    g_autofree char *name = scan_first(UNDECLARED, error);
    if (name)
        return undeclared(name, messages, text);
    if (matches("is not a member of|has no member named|no matching function", error))
        return diagnosis_of(FAILURE_UNSUPPORTED, "%s", error);
    return diagnosis_of(FAILURE_OWN, "%s", error);
}

/* The first error, unless the next one says why: no function matches, or a type is unknown. */
static char *decisive_error(const char *messages) {
    g_autoptr(GPtrArray) lines = scan_all("(" DIAGNOSE_ERROR_LINE ".*)", messages);
    if (lines->len == 0)
        return NULL;
    const char *first = lines->pdata[0];
    const char *vague = strstr(first, "no matching function");
    bool explained =
        lines->len > 1 &&
        (vague ? strncmp(first, lines->pdata[1], (size_t)(vague - first)) == 0
               : strstr(first, "declared void") && matches(UNDECLARED, lines->pdata[1]));
    return g_strdup(lines->pdata[explained]);
}

struct diagnosis diagnose_failure(const char *messages, const char *source) {
    g_autofree char *line = decisive_error(messages);
    g_autofree char *path = scan_first("^(.*?):\\d+:\\d+: ", line ?: "");
    char *subject = out_of_scope_feature(messages, path, source);
    if (subject)
        return (struct diagnosis){FAILURE_OUT_OF_SCOPE, subject, false};
    if (!line)
        return diagnosis_of(FAILURE_OWN, "%.*s", (int)strcspn(messages, "\n"), messages);
    g_autofree char *error = scan_first(DIAGNOSE_ERROR_LINE "(.*)", line);
    g_autofree char *failing = scan_read(path ? path : "");
    g_autofree char *text = g_strconcat(source, failing, NULL);
    return classify_error(error, messages, text);
}

/* Up to the decisive error, with the source that the compiler quotes under it. */
static size_t length_to_keep(const char *messages) {
    g_autofree char *line = decisive_error(messages);
    const char *after = line ? strstr(messages, line) + strlen(line) : "";
    g_autofree char *quoted = scan_first("\\A((?:\\n +\\d* \\|.*)+)", after);
    g_autoptr(GPtrArray) rest = scan_all("(\\n)", after);
    return quoted && rest->len > MOST_LINES_AFTER ? (size_t)(after - messages) + strlen(quoted)
                                                  : strlen(messages);
}

static char *hint_of(struct diagnosis diagnosis, const char *kept) {
    if (diagnosis.failure == FAILURE_NEEDS_INPUT)
        return diagnosis.blames_values
                   ? g_strdup("its arguments or its buffers' formats may be wrong")
                   : g_strconcat("it needs ", diagnosis.cause, NULL);
    if (strstr(kept, "Cradle does not model"))
        return NULL;
    return g_strconcat(diagnosis.failure == FAILURE_UNSUPPORTED ? "it uses what Cradle lacks: "
                                                                : "Cradle does not model ",
                       diagnosis.cause, NULL);
}

void diagnose_explain(const char *kernel_path, GError *error) {
    g_autofree char *source = scan_read(kernel_path);
    struct diagnosis diagnosis = diagnose_failure(error->message, source);
    if (diagnosis.failure != FAILURE_OWN && error_status(error) == CRADLE_BAD_INPUT) {
        g_autofree char *said = error->message;
        GString *text = g_string_new_len(said, (gssize)length_to_keep(said));
        g_autofree char *hint = hint_of(diagnosis, text->str);
        if (text->len < strlen(said))
            g_string_append_printf(text, "\n%s: note: the compiler's later messages are left out",
                                   kernel_path);
        if (hint)
            g_string_append_printf(text, "\n%s: note: %s", kernel_path, hint);
        error->message = g_string_free(text, false);
    }
    g_free(diagnosis.cause);
}
