#include "host/analysis/sanitize/chains.h"

/* Kernels that share a NOC do write beside a chain, so only a read there fails a case. */
static void report(struct sanitizer *sanitizer, unsigned noc, const struct call_site *request,
                   bool reads, const struct call_site *chain, const struct call_site *latest) {
    if ((!reads && !sanitizer->strict) ||
        !sanitizer_is_new_finding(sanitizer, KIND_MULTICAST, request, chain))
        return;
    struct finding *finding = finding_new(
        KIND_MULTICAST, "a %s of %s may fall inside a linked chain of %s, which locks NOC %u",
        reads ? "read" : "request", risc_name(call_site_agent(request)->kernel->risc),
        risc_name(call_site_agent(chain)->kernel->risc), noc);
    finding->warning = !reads;
    call_site_add_place(request, finding, "the request is issued here");
    call_site_add_place(chain, finding, "the linked request is issued here");
    finding_set_help(finding, "send it on the other NOC, order it against the chain with a "
                              "semaphore, or multicast with linked = false");
    sanitizer_submit(sanitizer, finding, latest, sanitizer->event);
}

void chains_on_request(struct sanitizer *sanitizer, struct thread_state *thread,
                       const struct access *transfer, bool linked) {
    unsigned self = thread->clock.agent, noc = transfer->route.noc % CRADLE_NOCS;
    const struct call_site *here = transfer->call_site;
    bool reads = transfer->action == ACTION_READ;
    struct risc_range core = launch_map_core_riscs(sanitizer->map, self);
    for (unsigned other = core.first; other < core.end; other++) {
        const struct noc_use *theirs = &sanitizer->threads[other].nocs[noc];
        if (other == self)
            continue;
        if (theirs->chain_end > thread->clock.times[other])
            report(sanitizer, noc, here, reads, theirs->chain, here);
        for (unsigned read = 0; linked && read < G_N_ELEMENTS(theirs->requests); read++)
            if (theirs->requests[read].time > thread->clock.times[other])
                report(sanitizer, noc, theirs->requests[read].call_site, read, here, here);
    }

    struct noc_use *own = &thread->nocs[noc];
    own->requests[reads] = (struct noc_request){here, transfer->start};
    if (linked)
        own->chain = here;
    if (linked || own->chain_end == CHAIN_OPEN)
        own->chain_end = linked ? CHAIN_OPEN : transfer->start;
}
