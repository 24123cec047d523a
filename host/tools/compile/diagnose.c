#include "host/tools/compile/diagnose.h"

#include "host/base/text.h"
#include "host/image/unmodelled.h"
#include "host/tools/compile/scan.h"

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

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static struct diagnosis diagnosis_of(enum smoke_outcome outcome, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
static struct diagnosis diagnosis_of(enum smoke_outcome outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct diagnosis diagnosis = {outcome, g_strdup_vprintf(format, arguments), false};
    va_end(arguments);
    return diagnosis;
}

/* Upstream's own headers for these, once TT_METAL_HOME lets them in, fail in any number of ways. */
static char *out_of_scope_feature(const char *messages, const char *source) {
    g_autoptr(GPtrArray) headers = scan_all("^\\s*#\\s*include\\s*[\"<](.*)", source);
    g_autoptr(GPtrArray) involved = scan_all("(\\S+\\.h(?:pp)?):", messages);
    strlist_add_all(headers, strlist_vector(involved));
    g_autofree char *list = headers->len ? g_strjoinv("\n", (char **)headers->pdata) : g_strdup("");
    char *refused =
        scan_first(DIAGNOSE_ERROR_LINE ".*Cradle does not model (" OUT_OF_SCOPE ")", messages);
    return refused ? refused : g_strdup(unmodelled_feature(list));
}

static struct diagnosis missing_header(const char *header) {
    if (matches(API_HEADER, header))
        return diagnosis_of(SMOKE_UNSUPPORTED, "the header %s", header);
    return diagnosis_of(SMOKE_NEEDS_INPUT, "the folder that holds %s, by -I or TT_METAL_HOME",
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
    return diagnosis_of(SMOKE_NEEDS_INPUT, "the define%s %s", text_plural(defines->len), list);
}

static struct diagnosis undeclared(const char *name, const char *messages, const char *text) {
    if (is_define(name))
        return missing_defines(messages);
    if (declares(text, name))
        return diagnosis_of(SMOKE_NEEDS_INPUT, "the defines under which it declares %s", name);
    return diagnosis_of(SMOKE_UNSUPPORTED, "%s, which nothing declares", name);
}

/* `text` is that of the kernel and of the file that the error lies in. */
static struct diagnosis classify_error(const char *error, const char *messages, const char *text) {
    g_autofree char *refused = scan_first("Cradle does not model ([^:\"]+)", error);
    if (refused)
        return diagnosis_of(SMOKE_UNSUPPORTED, "%s", refused);
    if (matches("^#error|^#(el)?if with no|^#include expects|must be defined", error))
        return diagnosis_of(SMOKE_NEEDS_INPUT, "defines: %s", error);
    if (matches(VALUE_ERRORS, error) && matches(USES_VALUES, text))
        return (struct diagnosis){SMOKE_NEEDS_INPUT, g_strconcat("real arguments: ", error, NULL),
                                  true};
    g_autofree char *header = scan_first(MISSING_HEADER, error);
    if (header)
        return missing_header(header);
    g_autofree char *name = scan_first(UNDECLARED, error);
    if (name)
        return undeclared(name, messages, text);
    if (matches("is not a member of|has no member named|no matching function", error))
        return diagnosis_of(SMOKE_UNSUPPORTED, "%s", error);
    return diagnosis_of(SMOKE_ERROR, "%s", error);
}

/* The first error, unless it is "no matching function" and the next one says why. */
static char *decisive_error(const char *messages) {
    g_autoptr(GPtrArray) lines = scan_all("(" DIAGNOSE_ERROR_LINE ".*)", messages);
    if (lines->len == 0)
        return NULL;
    const char *first = lines->pdata[0];
    const char *vague = strstr(first, "no matching function");
    bool explained =
        vague && lines->len > 1 && strncmp(first, lines->pdata[1], (size_t)(vague - first)) == 0;
    return g_strdup(lines->pdata[explained]);
}

struct diagnosis diagnose_failure(const char *messages, const char *source) {
    char *subject = out_of_scope_feature(messages, source);
    if (subject)
        return (struct diagnosis){SMOKE_OUT_OF_SCOPE, subject, false};
    g_autofree char *line = decisive_error(messages);
    if (!line)
        return diagnosis_of(SMOKE_ERROR, "%.*s", (int)strcspn(messages, "\n"), messages);
    g_autofree char *error = scan_first(DIAGNOSE_ERROR_LINE "(.*)", line);
    g_autofree char *path = scan_first("^(.*?):\\d+:\\d+: ", line);
    g_autofree char *failing = scan_read(path ? path : "");
    g_autofree char *text = g_strconcat(source, failing, NULL);
    return classify_error(error, messages, text);
}
