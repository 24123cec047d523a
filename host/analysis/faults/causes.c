#include "host/analysis/faults/causes.h"

/* One end of a transfer, with the address as the launch map has it. */
struct end {
    struct page_location at;
    const struct region *region; /* may be NULL */
};

static struct end end_at(const struct launch_map *map, unsigned node, uint32_t address) {
    if (!node_is_core(node) && node < NODE_HOST)
        address -= map->chip->board->dram_banks[node - NODE_FIRST_DRAM].offset;
    return (struct end){{node, address}, launch_map_region_at(map, node, address)};
}

static void check_tensor_end(struct end end, const struct cradle_request *request,
                             struct finding *finding) {
    const struct tensor *tensor = end.region->tensor;
    uint32_t offset = end.at.address - tensor->address;
    if (offset % tensor->page_stride == 1) {
        finding_add_note(finding,
                         "the address is 1 byte into a page of %s, as if NOC 1 had been "
                         "passed for the offset",
                         tensor->name);
        finding_set_help(finding, "write get_noc_addr(page, 0, noc): the offset comes first");
    } else if (offset % tensor->page_stride != 0 &&
               tensor->page_stride % MAX(request->size, 1) != 0) {
        finding_add_note(finding,
                         "the pages of %s have %u bytes and lie %u apart: check any page "
                         "size that the kernel is given",
                         tensor->name, tensor->page_bytes, tensor->page_stride);
    }
}

static void check_cb_end(struct end end, const struct cradle_request *request, uint32_t modulus,
                         struct finding *finding) {
    const struct cb *cb = end.region->cb;
    uint32_t offset = end.at.address - cb->address;
    if (cb->page_bytes % modulus != 0 && offset >= cb->page_bytes) {
        finding_add_note(finding, "the page_size of CB %u is %u, which is no multiple of %u",
                         cb->index, cb->page_bytes, modulus);
        finding_set_help(finding, "round the page_size of CB %u up to a multiple of %u", cb->index,
                         modulus);
    } else if (request->size != 0 && offset % cb->page_bytes % request->size == 0) {
        finding_add_note(finding,
                         "the kernel seems to step through CB %u by the transfer's %u bytes, "
                         "which is no multiple of %u",
                         cb->index, request->size, modulus);
    }
}

void causes_of_misalignment(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    const struct end ends[] = {end_at(context->map, context->detail[0], request->remote_low),
                               end_at(context->map, context->agent->core, request->local)};
    uint32_t modulus = MAX(context->detail[1], 1);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        if (!ends[i].region || ends[i].at.address % modulus == 0)
            continue;
        if (ends[i].region->kind == REGION_TENSOR)
            check_tensor_end(ends[i], request, finding);
        else if (ends[i].region->kind == REGION_CB)
            check_cb_end(ends[i], request, modulus, finding);
    }
}

/* Whether neither coordinate of `low` is above that of `high`. */
static bool is_ordered(uint32_t low, uint32_t high) {
    const uint32_t columns = 1U << CRADLE_COORDINATE_BITS;
    return low % columns <= high % columns && low / columns <= high / columns;
}

void causes_of_corners(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    uint32_t start = request->remote_high >> CRADLE_START_TILE_SHIFT & CRADLE_TILE_MASK;
    uint32_t end = request->remote_high >> CRADLE_TILE_SHIFT & CRADLE_TILE_MASK;
    unsigned noc = op_noc(request->op);
    const struct kernel *kernel = context->agent->kernel;
    if (start == 0 || !kernel || !(noc == 0 ? is_ordered(end, start) : is_ordered(start, end)))
        return;
    finding_add_note(finding, "the corners are in the order for NOC %u, but the call %s NOC %u",
                     noc ^ 1, noc == kernel->noc ? "uses the kernel's own" : "is passed", noc);
    finding_set_help(finding, "swap the corners or change the NOC: get_noc_multicast_addr() swaps "
                              "nothing, whichever NOC it is passed");
}

/* Only a kernel that names NOC 1 can have linked a request by that slip. */
void causes_of_link(const struct fault_context *context, struct finding *finding) {
    const struct kernel *kernel = context->agent->kernel;
    if (kernel && (kernel->noc == 1 || kernel->dynamic_noc))
        finding_add_note(finding, "`linked` comes before the NOC among a multicast's arguments, so "
                                  "NOC 1 in its place links the request");
}
