/* The messages for counters that a kernel keeps by hand, and keeps wrongly. */
#include <inttypes.h>

#include "host/analysis/faults/explain.h"
#include "host/base/text.h"

void explain_add_site_of(const struct fault_context *context, struct finding *finding,
                         uint32_t agent, uint32_t site, const char *role) {
    if (site && site != context->event->event.site && agent < context->map->risc_count)
        finding_add_place(finding, context->map, agent, &site, 1, role);
}

void explain_noc_count(const struct fault_context *context, struct finding *finding) {
    static const char *const COUNTED[CRADLE_NOC_COUNTERS] = {
        [CRADLE_READS_ISSUED] = "reads",
        [CRADLE_WRITES_ISSUED] = "non-posted writes",
        [CRADLE_WRITES_ACKED] = "write acknowledgements",
        [CRADLE_POSTED_ISSUED] = "posted writes",
        [CRADLE_ATOMICS_ACKED] = "increments",
    };
    const uint32_t *detail = context->detail;
    int64_t excess = (int32_t)detail[1];
    g_autofree char *count =
        g_strdup_printf("%s count of %s on NOC %u is %" PRId64 " too %s",
                        detail[2] == context->event->event.agent ? "the" : "the other RISC's",
                        COUNTED[detail[0] / CRADLE_NOCS % CRADLE_NOC_COUNTERS],
                        detail[0] % CRADLE_NOCS, ABS(excess), excess > 0 ? "high" : "low");
    if (context->event->fault == FAULT_MISCOUNTED_AT_EXIT)
        finding_set_message(finding, "the kernel returns while %s, which trips the watcher", count);
    else
        finding_set_message(finding, "%s, so on a card the wait %s", count,
                            excess > 0 ? "never ends" : "ends early or never");
    explain_add_site_of(context, finding, detail[2], detail[3], "the count is last changed here");
    explain_add_site_of(context, finding, detail[2], detail[4],
                        "the last uncounted request is here");
}

void explain_trid_cleared(const struct fault_context *context, struct finding *finding) {
    const uint32_t *detail = context->detail;
    finding_set_message(finding,
                        "the wait for transaction id %u can end early or never: its counter was "
                        "reset while a response was on its way",
                        detail[0]);
    explain_add_site_of(context, finding, detail[1], detail[2], "the counter is reset here");
    explain_add_site_of(context, finding, detail[3], detail[4], "the request is issued here");
}

void explain_cb_counts(const struct fault_context *context, struct finding *finding) {
    const uint32_t *detail = context->detail;
    if (context->event->fault == FAULT_CB_MISCOUNTED)
        finding_set_message(finding,
                            "the counters of CB %u say that %u page%s pushed and %u popped, which "
                            "cannot be",
                            detail[0], detail[1], detail[1] == 1 ? " was" : "s were", detail[2]);
    else
        finding_set_message(
            finding, "the TRISC counts %u page%s %s CB %u, but the core's counter has %u",
            detail[1], text_plural(detail[1]),
            context->event->fault == FAULT_OWN_POPS_DIFFER ? "popped from" : "pushed to", detail[0],
            detail[2]);
    explain_add_site_of(context, finding, detail[3], detail[4], "a counter is last set here");
}
