/*
 * The messages for the firmware's faults. Each function is given a finding that has its kind, its
 * first place and its usual help, and sets the message. abi/events.h says what `detail` holds; a
 * kernel's stray store can corrupt any of it, so nothing is looked up unchecked.
 */
#pragma once

#include "host/launch/trids.h"
#include "host/report/finding.h"

/* One fault, with what its message needs. */
struct fault_context {
    const struct launch_map *map;
    const struct agent *agent;
    const struct fault_event *event;
    const uint32_t *detail;
    const char *note;               /* the condition of the RISC's last failed ASSERT */
    const struct left_trids *trids; /* at the start of the launch, or NULL */
};

typedef void explainer(const struct fault_context *context, struct finding *finding);

explainer explain_target, explain_address, explain_alignment, explain_size, explain_state;
explainer explain_multicast, explain_chain, explain_past_tensor, explain_overrun;
explainer explain_pending, explain_argument, explain_buffer, explain_trap, explain_left_over;
explainer explain_command, explain_foreign_noc, explain_trid_left, explain_upstream_bug;
explainer explain_never_popped, explain_trid_overflow, explain_cached_poll;
explainer explain_noc_count, explain_cb_counts, explain_register, explain_channel;
explainer explain_unacknowledged, explain_shared_buffer, explain_trid_cleared;
explainer explain_sfpu_state, explain_sfpu_width, explain_sfpu_flags;

/* The coprocessor's rules. */
explainer explain_dst_order, explain_dst_index, explain_dst_left, explain_dst_half;
explainer explain_dst_unwritten, explain_start_up, explain_wrong_init, explain_init_differs;
explainer explain_operands, explain_mode, explain_mask, explain_accumulation;
explainer explain_lost_pointer, explain_odd_pages, explain_range, explain_no_sfpu_init;
explainer explain_strides, explain_stale_shape, explain_stale_integers;
explainer explain_stale_format, explain_absent_buffer, explain_unusable_format, explain_tile_index;

/* What follows "Cradle does not model" for FAULT_TENSIX_NOT_MODELLED. */
char *explain_unmodelled_command(const struct fault_event *event);
char *explain_unmodelled_custom_code(const struct fault_event *event);

/* Says so if the address looks like never-written bytes. */
void explain_poison(const struct fault_context *context, struct finding *finding, uint32_t address);

/* Adds a place in the fault's own RISC, unless `site` is 0. */
void explain_add_site(const struct fault_context *context, struct finding *finding, uint32_t site,
                      const char *role);

/* The same, in any RISC; nor if it is the fault's own site. */
void explain_add_site_of(const struct fault_context *context, struct finding *finding,
                         uint32_t agent, uint32_t site, const char *role);

#define FAULT_NO_KIND KIND_COUNT

struct fault_rule {
    enum finding_kind kind; /* FAULT_NO_KIND if the run ends with an error instead */
    explainer *explain;     /* NULL for the faults of a hang, which are reported together */
    const char *role;       /* of the first place */
    const char *help;
    bool warning; /* the RISC goes on */
    bool strict;  /* stock kernels do it, so it is reported only under --strict */
};

extern const struct fault_rule FAULT_RULES[FAULT_COUNT];
