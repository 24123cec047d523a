#include "host/analysis/estimate/bound.h"

#include "host/analysis/estimate/wording.h"
#include "host/base/text_table.h"

/* Of the launch: for so long a resource is busy, or so much deeper buffers save. */
static const double SATURATED = 0.75, TOO_SHALLOW = 0.15;

static double share_of(uint64_t part, uint64_t whole) {
    return (double)part / (double)MAX(whole, 1);
}

/* `text` is completed by the share, and then by `of_what`. */
static struct bound bound_new(enum bound_kind kind, double share, const char *text,
                              const char *of_what) {
    return (struct bound){
        kind, share,
        g_strdup_printf("%s %s of %s", text, digits_percentage(share, 1).text, of_what)};
}

static struct bound busiest_resource(const struct chip *chip,
                                     const struct launch_estimate *launch) {
    struct link_estimate link = {0};
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        if (launch->busiest_links[noc] &&
            launch->busiest_links[noc]->busy_cycles > link.busy_cycles)
            link = *launch->busiest_links[noc];
    }
    const unsigned bank = launch->busiest_bank;
    uint64_t busy = MAX(launch->banks[bank].busy_cycles, link.busy_cycles);
    bool is_link = link.busy_cycles == busy;
    g_autofree char *name =
        is_link ? estimate_link_name(chip, link.place) : g_strdup_printf("DRAM bank %u", bank);
    g_autofree char *text = g_strconcat(name, ", which is busy for", NULL);
    return bound_new(is_link ? BOUND_LINK : BOUND_BANK, share_of(busy, launch->cycles), text,
                     "the time");
}

static struct bound shallow_buffers(struct deeper_buffers deeper, double gain) {
    g_autofree char *name = estimate_buffers_name(deeper.indices);
    g_autofree char *text = g_strconcat("the depth of ", name, ": twice the size would save", NULL);
    return bound_new(BOUND_BUFFER, gain, text, "the time");
}

static struct bound longest_part(const struct critical_path *path, uint64_t whole) {
    const struct {
        uint64_t time;
        enum bound_kind kind;
        const char *text;
    } parts[] = {
        {path->latency, BOUND_LATENCY, "latency: waiting for round trips takes"},
        {path->issue, BOUND_ISSUE, "issue: making the calls takes"},
        {path->instructions, BOUND_INSTRUCTIONS, "a RISC's own instructions, which take"},
        {path->compute, BOUND_COMPUTE, "compute, which takes"},
        {path->stand_ins, BOUND_STAND_IN, "a stand-in, whose stated cycles take"},
        {path->transfer, BOUND_TRANSFERS,
         "transfers, with no link or bank busy for long: waiting for their data takes"},
    };
    unsigned most = 0;
    for (unsigned i = 1; i < G_N_ELEMENTS(parts); i++)
        most = parts[i].time > parts[most].time ? i : most;
    return bound_new(parts[most].kind, share_of(parts[most].time, whole), parts[most].text,
                     "the critical path");
}

struct bound bound_find(const struct replay *replay, const struct critical_path *path,
                        const struct launch_estimate *launch, struct deeper_buffers deeper) {
    struct bound resource = busiest_resource(replay->recording->map->chip, launch);
    if (resource.share >= SATURATED)
        return resource;
    double gain = deeper.indices ? 1 - share_of(deeper.cycles, launch->cycles) : 0;
    struct bound other =
        gain >= TOO_SHALLOW ? shallow_buffers(deeper, gain) : longest_part(path, replay->end);
    /* Transfers that take turns on many links or banks are not the fault of any one. */
    bool is_resource = other.kind == BOUND_TRANSFERS && resource.share >= other.share / 2;
    g_free(is_resource ? other.text : resource.text);
    return is_resource ? resource : other;
}
