/* The messages for command buffers that a kernel programs by hand, and programs wrongly. */
#include "abi/noc_registers.h"
#include "abi/op.h"
#include "host/analysis/faults/explain.h"

static const char *preset_name(uint32_t address) {
    switch (address) {
    case NOC_TARG_ADDR_HI:
        return "NOC_TARG_ADDR_COORDINATE";
    case NOC_RET_ADDR_HI:
        return "NOC_RET_ADDR_COORDINATE";
    case NOC_RET_ADDR_LO:
        return "NOC_RET_ADDR_LO";
    default:
        return "NOC_CTRL";
    }
}

void explain_register(const struct fault_context *context, struct finding *finding) {
    uint32_t route = context->detail[1];
    finding_set_message(finding,
                        "the kernel returns with %s changed in command buffer %u of NOC %u, and "
                        "later programs rely on it",
                        preset_name(context->detail[0]), op_command_buffer(route), op_noc(route));
}

void explain_channel(const struct fault_context *context, struct finding *finding) {
    uint32_t op = context->event->request.op;
    finding_set_message(finding, "the request takes virtual channel %u, but %s", op_vc(op),
                        op & CRADLE_MULTICAST ? "multicasts have 4 and 5" : "unicasts have 0 to 3");
}
