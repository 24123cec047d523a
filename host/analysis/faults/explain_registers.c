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
    uint32_t fault = context->event->fault;
    uint32_t route =
        fault == FAULT_PRESET_CHANGED ? context->event->request.op : context->detail[1];
    g_autofree char *buffer =
        g_strdup_printf("command buffer %u of NOC %u", op_command_buffer(route), op_noc(route));
    const char *name = preset_name(context->detail[0]);
    if (fault == FAULT_BUFFER_BUSY) {
        finding_set_message(finding, "a store to %s can change a request that has yet to leave it",
                            buffer);
    } else if (fault == FAULT_PRESET_LEFT) {
        finding_set_message(
            finding, "the kernel returns with %s changed in %s, and later programs rely on it",
            name, buffer);
    } else {
        finding_set_message(finding, "the call relies on %s of %s, which the kernel has changed",
                            name, buffer);
        explain_add_site(context, finding, context->detail[1],
                         "the buffer is last programmed here");
    }
}

void explain_shared_buffer(const struct fault_context *context, struct finding *finding) {
    const uint32_t *detail = context->detail;
    finding_set_message(finding,
                        "both RISCs use command buffer %u of NOC %u, so each can change the "
                        "other's requests",
                        op_command_buffer(detail[1]), op_noc(detail[1]));
    explain_add_site_of(context, finding, detail[0], detail[2],
                        "the RISC that has it in dynamic mode uses it here");
}

void explain_channel(const struct fault_context *context, struct finding *finding) {
    uint32_t op = context->event->request.op;
    finding_set_message(finding, "the request takes virtual channel %u, but %s", op_vc(op),
                        op & CRADLE_MULTICAST ? "multicasts have 4 and 5" : "unicasts have 0 to 3");
}
