/* The messages for SFPU state that is missing or overwritten, and for custom SFPU code. */
#include "abi/compute_faults.h"
#include "host/analysis/faults/explain.h"
#include "host/tensix/sfpu/fields.h"
#include "host/tensix/sfpu/uses.h"

static const char *call_name(unsigned function) {
#define CALL_NAME(name, call, shape) #call "()",
    static const char *const NAMES[] = {CRADLE_SFPU_FUNCTIONS(CALL_NAME)};
    return function < CRADLE_SFPU_COUNT ? NAMES[function] : "custom SFPU code";
}

static const char *slot_noun(unsigned slot) {
    if (slot < SLOT_FIRST_CONSTANT)
        return "values in the SFPU's registers";
    if (slot < SLOT_MACROS)
        return "programmable constants";
    switch (slot) {
    case SLOT_MACROS:
        return "load macros";
    case SLOT_LANE_MODE:
        return "a lane mode";
    case SLOT_REPLAY:
    case SLOT_REPLAY_END:
        return "instructions in the replay buffer";
    default:
        return "an address mode";
    }
}

void explain_sfpu_state(const struct fault_context *context, struct finding *finding) {
    const char *call = call_name((uint8_t)context->detail[0]);
    const char *state = slot_noun(context->detail[0] >> SFPU_FAULT_SLOT_SHIFT);
    uint32_t op = context->detail[1], site = context->detail[2];
    if (!op) {
        finding_set_message(finding, "%s relies on %s that no init has loaded", call, state);
        finding_set_help(finding, "call its init first, with the same template arguments");
        return;
    }
    bool is_custom = op == CRADLE_COMMAND_VECTOR;
    finding_set_message(finding, "%s relies on %s that %s%s has overwritten", call, state,
                        op_is_init(op) && !is_custom ? "the init of " : "",
                        call_name(is_custom ? SFPU_FAULT_CUSTOM : op_function(op)));
    unsigned agent = context->event->event.agent + context->detail[3];
    if (agent < context->map->agent_count)
        finding_add_place(finding, context->map, agent, &site, 1, "the state is overwritten here");
}

void explain_sfpu_width(const struct fault_context *context, struct finding *finding) {
    bool is_wide = context->detail[1];
    finding_set_message(finding,
                        "the SFPU loads or stores %d-bit values, but DST holds %d-bit ones",
                        is_wide ? 16 : 32, is_wide ? 32 : 16);
    if (!is_wide)
        finding_set_help(finding, "set fp32_dest_acc_en, or use a 16-bit format");
}

void explain_sfpu_flags(const struct fault_context *context, struct finding *finding) {
    if (context->detail[1] == FLAGS_STACK_FULL) {
        finding_set_message(finding, "the SFPU pushes its lane flags, but their stack is full");
    } else if (context->detail[1] == FLAGS_STACK_EMPTY) {
        finding_set_message(finding, "the SFPU needs lane flags from their stack, which is empty");
    } else {
        finding_set_message(finding, "an SFPU function runs while custom code has lanes disabled");
        finding_set_help(finding, "enable them first, with TTI_SFPENCC(0, 0, 0, 0)");
        explain_add_site(context, finding, context->detail[0], "they are disabled here");
    }
}

char *explain_unmodelled_custom_code(const struct fault_event *event) {
    switch (event->detail[1]) {
    case PROBLEM_INSTRUCTION:
        return g_strdup_printf("the instruction 0x%08x, or that mode of it, on this chip",
                               event->detail[2]);
    case PROBLEM_BUILT_IN_STATE:
        return g_strdup_printf("what the init of the built-in %s loads, which custom SFPU code "
                               "reads here: define CRADLE_UPSTREAM_SFPU to run upstream's",
                               call_name(op_function(event->detail[2])));
    case PROBLEM_ADDRESS_MODE:
        return g_strdup("an address mode that the SFPU code has not set itself");
    case PROBLEM_RECORDING:
        return g_strdup("recording anything but plain SFPU instructions for replay");
    case PROBLEM_SFPU_ON_UNPACK:
        return g_strdup("SFPU instructions on the unpack thread");
    default:
        return g_strdup("this command to the coprocessor");
    }
}
