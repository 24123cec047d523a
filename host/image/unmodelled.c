#include "host/image/unmodelled.h"

static const struct feature {
    const char *name;
    const char *home;  /* paths that are surely its own, even where the header is found */
    const char *hints; /* names that suggest it, when the header is missing */
    bool has_headers;  /* upstream's compile against the HAL */
} FEATURES[] = {
    {"fabric", "(metal|metalium/experimental)/fabric/|^fabric/",
     "\\b(fabric/|fabric_common|tt_fabric|edm_)", true},
    {"Ethernet", "internal/ethernet/|eth_l1_address_map", "\\b(ethernet/|eth_l1_|erisc)", false},
    {"sockets", NULL, "\\bsocket(_api)?\\.h", true},
    {"the compute calls that take an LLKOperand", NULL, "\\b(llk_operand|experimental/2_0/)",
     false},
    {"the class GlobalSemaphore or its bindings", NULL, "\\bdataflow/global_semaphore", false},
};

static bool matches(const char *pattern, const char *text) {
    return pattern && g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static const struct feature *find_feature(const char *paths, const char *missing) {
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++) {
        if (matches(FEATURES[i].home, paths) || matches(FEATURES[i].hints, missing))
            return &FEATURES[i];
    }
    return NULL;
}

const char *unmodelled_feature(const char *paths) {
    const struct feature *feature = find_feature(paths, "");
    return feature ? feature->name : NULL;
}

static void add_refusal(GError *error, const char *place, const char *feature) {
    g_autofree char *said = error->message;
    error->message =
        g_strdup_printf("%s\n%s: error: Cradle does not model %s", said, place, feature);
}

/* The HAL names only the instructions that are modelled, and has none of upstream's functions. */
static bool explain_custom_code(GError *error) {
    g_autoptr(GRegex) unknown = g_regex_new(
        "^(.*): (?:fatal )?error: (?:(?:there are no arguments to )?'TTI?_(?:OP_)?"
        "(\\w+)' (?:was not|that dep)|.*(?:ckernel_sfpu_.*: No such|member of 'ckernel::sfpu'))",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(unknown, error->message, 0, &match))
        return false;
    g_autofree char *place = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    g_autofree char *feature =
        name && *name
            ? g_strconcat("the instruction ", name, NULL)
            : g_strdup("upstream's SFPU functions, but runs those that TT_METAL_HOME has");
    add_refusal(error, place, feature);
    return true;
}

void unmodelled_explain(GError *error) {
    if (strstr(error->message, "Cradle does not model ") || explain_custom_code(error))
        return;
    g_autoptr(GRegex) missing = g_regex_new("^(.*): fatal error: (.*): No such file",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(missing, error->message, 0, &match))
        return;
    g_autofree char *line = g_match_info_fetch(match, 0);
    g_autofree char *place = g_match_info_fetch(match, 1);
    g_autofree char *header = g_match_info_fetch(match, 2);
    const struct feature *feature = find_feature(line, header);
    if (!feature)
        return;
    g_autofree char *text = g_strconcat(
        feature->name, feature->has_headers ? ", but builds with the headers of TT_METAL_HOME" : "",
        NULL);
    add_refusal(error, place, text);
}
