#include "host/image/unmodelled.h"

/* Matched against the line that names both the including file and the missing one. */
static const struct {
    const char *pattern;
    const char *feature;
} FEATURES[] = {
    {"tt_metal/fabric/|error: \\S*(\\bfabric/|\\btt_fabric|\\bedm_)", "fabric"},
    {"error: \\S*\\b(ethernet/|eth_l1_|erisc)", "Ethernet"},
    {"error: \\S*\\bsocket(_api)?\\.h", "sockets"},
    {"api/compute/|error: \\S*(\\bcompute/|_compute\\.h|\\b(compute_kernel_api|chlkc_|llk_|ckernel_"
     "|sfpi))",
     "compute kernels: put a stand-in in this one's place"},
};

static const char *feature_of(const char *line) {
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++) {
        if (g_regex_match_simple(FEATURES[i].pattern, line, 0, 0))
            return FEATURES[i].feature;
    }
    return NULL;
}

void name_unmodelled_header(GError *error) {
    if (strstr(error->message, "Cradle does not model "))
        return;
    g_autoptr(GRegex) missing = g_regex_new("^(.*): fatal error: .*: No such file",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(missing, error->message, 0, &match))
        return;
    g_autofree char *line = g_match_info_fetch(match, 0);
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autofree char *place = g_match_info_fetch(match, 1);
    const char *feature = feature_of(valid);
    if (!feature)
        return;
    g_autofree char *said = error->message;
    error->message =
        g_strdup_printf("%s\n%s: error: Cradle does not model %s", said, place, feature);
}
