/* The messages for transfers that the engine refused. */
#include <inttypes.h>

#include "abi/memory_map.h"
#include "host/analysis/faults/causes.h"
#include "host/base/text.h"

static bool moves_a_range(const struct cradle_request *request) {
    return op_kind(request->op) == CRADLE_READ || op_kind(request->op) == CRADLE_WRITE;
}

static const char *request_noun(const struct cradle_request *request) {
    if (op_kind(request->op) == CRADLE_READ)
        return "read";
    if (op_kind(request->op) == CRADLE_INCREMENT)
        return "increment";
    if (op_kind(request->op) == CRADLE_INLINE_WRITE)
        return "inline write";
    if (op_kind(request->op) == CRADLE_WRITE)
        return request->op & CRADLE_MULTICAST ? "multicast" : "write";
    return "call";
}

/* "the read of 64 bytes". */
static char *request_name(const struct cradle_request *request) {
    if (!moves_a_range(request))
        return g_strdup_printf("the %s", request_noun(request));
    return g_strdup_printf("the %s of %u byte%s", request_noun(request), request->size,
                           text_plural(request->size));
}

static char *tile_name(const struct cradle_request *request, unsigned shift) {
    uint32_t tile = request->remote_high >> shift & CRADLE_TILE_MASK;
    return g_strdup_printf("(%u,%u)", tile % (1U << CRADLE_COORDINATE_BITS),
                           tile >> CRADLE_COORDINATE_BITS);
}

static struct page_location detail_location(const struct fault_context *context) {
    return (struct page_location){context->detail[0], context->detail[1]};
}

/* Where a fault's first two details point, with the node unless that is the agent's own core. */
static char *detail_name(const struct fault_context *context, const struct region *region) {
    unsigned node = context->detail[0];
    g_autofree char *address = region && region_is_guard(region)
                                   ? address_past_end(region, context->detail[1])
                                   : address_name(context->map, node, context->detail[1]);
    if (node == context->agent->core)
        return g_steal_pointer(&address);
    g_autofree char *memory = node_name(context->map, node);
    return g_strdup_printf("%s (%s)", address, memory);
}

static void explain_tile(const struct cradle_request *request, struct finding *finding) {
    g_autofree char *tile = tile_name(request, CRADLE_TILE_SHIFT);
    bool has_second_corner = request->remote_high >> CRADLE_START_TILE_SHIFT & CRADLE_TILE_MASK;
    if (has_second_corner && !(request->op & CRADLE_MULTICAST)) {
        finding_set_message(finding, "the %s is given the multicast address 0x%x%08x",
                            request_noun(request), request->remote_high, request->remote_low);
        finding_set_help(finding, "build one address for each core, with get_noc_addr()");
        return;
    }
    finding_set_message(finding,
                        "the %s names tile %s of NOC %u, which is no core and no DRAM bank",
                        request_noun(request), tile, op_noc(request->op));
    finding_add_note(finding, "the NOC address is 0x%x%08x", request->remote_high,
                     request->remote_low);
}

void explain_target(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    if (context->event->fault == FAULT_NO_SUCH_TILE)
        explain_tile(request, finding);
    else if (context->event->fault == FAULT_NO_SUCH_TRID)
        finding_set_message(finding, "there is no transaction id %u: the last is %u",
                            context->detail[0], CRADLE_TRANSACTION_IDS - 1);
    else
        finding_set_message(finding, "the call names a NOC that is neither 0 nor 1");
}

void explain_address(const struct fault_context *context, struct finding *finding) {
    const struct board *board = context->map->chip->board;
    uint32_t node = context->detail[0], address = context->detail[1];
    g_autofree char *transfer = request_name(&context->event->request);
    g_autofree char *memory = node_name(context->map, node);
    if (context->event->fault == FAULT_NOT_L1) {
        finding_set_message(finding, "%s goes to %s, but can only reach L1", transfer, memory);
    } else if (context->event->fault == FAULT_INLINE_TO_L1) {
        finding_set_message(finding, "%s goes to the L1 of %s, which can hang a %s", transfer,
                            memory, board->name);
    } else if (context->event->fault == FAULT_RESERVED_ADDRESS) {
        finding_set_message(finding,
                            "%s lands at 0x%x of %s, but memory below 0x%x is the firmware's",
                            transfer, address, memory, board->l1_writable_base);
    } else if (node_is_core(node) &&
               address - CRADLE_LOCAL_RAM_BASE <
                   agent_local_ram_bytes(context->map->chip, context->agent)) {
        finding_set_message(finding, "%s uses 0x%x, in local RAM, which the NOC cannot reach",
                            transfer, address);
        finding_set_help(finding, "keep the data in a circular buffer, not in a variable");
    } else {
        finding_set_message(finding, "%s at 0x%x does not fit in %s, whose memory ends at 0x%x",
                            transfer, address, memory,
                            node_is_core(node) ? board->l1_bytes : board->dram_bank_bytes);
        finding_add_hint(finding, context->map, node, address);
        explain_poison(context, finding, address);
    }
}

static char *remote_name(const struct fault_context *context, unsigned node) {
    uint32_t address = context->event->request.remote_low;
    if (!node_is_core(node) && node < NODE_HOST)
        address -= context->map->chip->board->dram_banks[node - NODE_FIRST_DRAM].offset;
    return address_name(context->map, node, address);
}

void explain_alignment(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    uint32_t modulus = MAX(context->detail[1], 1);
    g_autofree char *remote = remote_name(context, context->detail[0]);
    if (!moves_a_range(request)) {
        finding_set_message(finding, "the %s goes to %s, whose address is no multiple of %u",
                            request_noun(request), remote, modulus);
        finding_set_help(finding, "aim it at a whole word");
        return;
    }
    g_autofree char *local = address_name(context->map, context->agent->core, request->local);
    bool reads = op_kind(request->op) == CRADLE_READ;
    uint32_t from = reads ? request->remote_low : request->local;
    uint32_t to = reads ? request->local : request->remote_low;
    finding_set_message(finding,
                        "the ends of the %s from %s to %s must agree modulo %u, but are %u and %u",
                        request_noun(request), reads ? remote : local, reads ? local : remote,
                        modulus, from % modulus, to % modulus);
    finding_add_note(finding, "the source is 0x%x and the destination 0x%x", from, to);
    causes_of_misalignment(context, finding);
}

void explain_size(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    const struct board *board = context->map->chip->board;
    if (context->event->fault == FAULT_EMPTY_TRANSFER)
        finding_set_message(finding, "the %s has a length of 0 bytes", request_noun(request));
    else
        finding_set_message(finding,
                            "the one-packet %s has %u bytes, but a packet of the %s holds %u",
                            request_noun(request), request->size, board->name, board->packet_bytes);
}

void explain_state(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    bool replaced = context->event->fault == FAULT_STATE_REPLACED;
    finding_set_message(finding, "the stateful %s on NOC %u relies on state that %s",
                        request_noun(request), op_noc(request->op),
                        replaced ? "another call has replaced" : "was never set");
    if (replaced) {
        explain_add_site(context, finding, context->detail[1], "the state is replaced here");
        explain_add_site(context, finding, context->detail[0], "the state was set here");
    }
}

/* "posted write". */
static char *command_name(uint32_t op) {
    const char *posting = op & CRADLE_POSTED ? "posted "
                          : op_kind(op) == CRADLE_WRITE || op_kind(op) == CRADLE_INLINE_WRITE
                              ? "non-posted "
                              : "";
    return g_strconcat(op & CRADLE_LINKED ? "linked " : "", posting,
                       request_noun(&(struct cradle_request){.op = op}), NULL);
}

void explain_command(const struct fault_context *context, struct finding *finding) {
    uint32_t op = context->event->request.op;
    g_autofree char *meant = command_name(op);
    g_autofree char *held = command_name(context->detail[0]);
    finding_set_message(
        finding, "the stateful %s on NOC %u would go out as the %s that its command buffer holds",
        meant, op_noc(op), held);
    explain_add_site(context, finding, context->detail[1], "that command is set here");
}

void explain_trid_overflow(const struct fault_context *context, struct finding *finding) {
    finding_set_message(finding,
                        "the wait for transaction id %u can end early: %u packets may be in "
                        "flight, but its counter holds %u",
                        context->detail[0], context->detail[1], CRADLE_MAX_TRID_PACKETS);
    explain_add_site(context, finding, context->detail[2], "they are issued here");
}

static char *multicast_problem(const struct fault_context *context) {
    const struct cradle_request *request = &context->event->request;
    uint32_t detail = context->detail[0];
    switch (context->event->fault) {
    case FAULT_MULTICAST_COUNT:
        return g_strdup_printf("reaches %u core%s, but expects %u", detail, text_plural(detail),
                               request->destinations);
    case FAULT_MULTICAST_EMPTY:
        return g_strdup("reaches no core");
    case FAULT_MULTICAST_CORNERS:
        return g_strdup_printf("has no rectangle that NOC %u can follow", op_noc(request->op));
    case FAULT_MULTICAST_TAGGED:
        return g_strdup_printf("carries transaction id %u, whose counter it would corrupt", detail);
    default: {
        g_autofree char *core = node_name(context->map, detail);
        return g_strdup_printf("also reaches %s, which runs no kernel and has nothing at 0x%x",
                               core, request->remote_low);
    }
    }
}

/* The HAL sends such an inline write as a plain write, so the request cannot prove it. */
static bool may_be_emulated_inline_write(const struct fault_context *context) {
    const struct cradle_request *request = &context->event->request;
    return g_str_equal(context->map->chip->board->arch, "BLACKHOLE") &&
           op_kind(request->op) == CRADLE_WRITE && request->size == sizeof(uint32_t) &&
           request->destinations == 1;
}

static void add_trid_source(const struct fault_context *context, struct finding *finding) {
    uint32_t op = context->event->request.op;
    if (context->detail[1] || !context->trids) {
        explain_add_site(context, finding, context->detail[1], "the id is set here");
        return;
    }
    struct origin set =
        context->trids->at[context->agent->core][op_noc(op) % CRADLE_NOCS][op_command_buffer(op)]
            .origin;
    finding_add_note(finding, "an earlier program set that id at %s:%u, and left it set",
                     set.file ?: "?", set.line);
    finding_set_help(finding, "have that kernel set the id back to 0 before it returns");
}

void explain_multicast(const struct fault_context *context, struct finding *finding) {
    g_autofree char *start = tile_name(&context->event->request, CRADLE_START_TILE_SHIFT);
    g_autofree char *end = tile_name(&context->event->request, CRADLE_TILE_SHIFT);
    g_autofree char *problem = multicast_problem(context);
    finding_set_message(finding, "the multicast to NOC tiles %s-%s %s", start, end, problem);
    if (context->event->fault == FAULT_MULTICAST_TAGGED)
        add_trid_source(context, finding);
    if (context->event->fault == FAULT_MULTICAST_CORNERS)
        causes_of_corners(context, finding);
    if (context->event->fault == FAULT_MULTICAST_COUNT && may_be_emulated_inline_write(context))
        finding_add_note(finding, "on Blackhole, noc_inline_mcast_dw_write() expects 1 whatever "
                                  "its num_dest: post it, or use noc_semaphore_set_multicast()");
}

void explain_chain(const struct fault_context *context, struct finding *finding) {
    if (context->event->fault == FAULT_CHAIN_OPEN) {
        finding_set_message(finding, "the kernel ends after a linked request, which locks the NOC");
        causes_of_link(context, finding);
        return;
    }
    finding_set_message(finding, "the %s follows a linked request, but takes another path",
                        request_noun(&context->event->request));
    explain_add_site(context, finding, context->detail[0], "the linked request is issued here");
    causes_of_link(context, finding);
}

/* The page that an accessor was asked for, or -1 if the address does not determine it. */
static int64_t page_past(const struct tensor *tensor, struct page_location at) {
    const struct chip *chip = tensor->chip;
    bool is_bank = tensor->memory == MEMORY_DRAM
                       ? at.node - NODE_FIRST_DRAM < chip->board->dram_bank_count
                       : at.node < chip->core_count;
    if (!is_bank || tensor->shard.strategy != SHARD_NONE || at.address < tensor->address)
        return -1;
    int64_t page = tensor_page_at(tensor, at);
    return page >= tensor->page_count ? page : -1;
}

static void explain_page(const struct fault_context *context, const struct tensor *tensor,
                         struct finding *finding) {
    int64_t page = page_past(tensor, detail_location(context));
    g_autofree char *which =
        page < 0 ? g_strdup("a page past the end") : g_strdup_printf("page %" PRId64, page);
    finding_set_message(finding, "the %s uses %s of %s, which has %u page%s",
                        request_noun(&context->event->request), which, tensor->name,
                        tensor->page_count, text_plural(tensor->page_count));
    finding_set_help(finding, "%s", FAULT_RULES[FAULT_PAST_TENSOR].help);
}

void explain_past_tensor(const struct fault_context *context, struct finding *finding) {
    const struct tensor_list tensors = context->map->tensors;
    if (context->detail[2] < tensors.count)
        explain_page(context, tensors.items[context->detail[2]], finding);
    else
        finding_set_message(finding, "the %s uses an address past the end of a tensor",
                            request_noun(&context->event->request));

    struct page_location at = detail_location(context);
    const struct region *region = launch_map_region_at(context->map, at.node, at.address);
    if (region && region->kind == REGION_TENSOR) {
        g_autofree char *owner = address_name(context->map, at.node, at.address);
        finding_add_note(finding, "that address belongs to %s", owner);
    }
}

void explain_overrun(const struct fault_context *context, struct finding *finding) {
    const struct cradle_request *request = &context->event->request;
    struct page_location at = detail_location(context);
    const struct region *region = launch_map_region_at(context->map, at.node, at.address);
    g_autofree char *transfer = request_name(request);
    g_autofree char *start = detail_name(context, region);
    uint64_t end =
        (uint64_t)at.address + (moves_a_range(request) ? request->size : sizeof(uint32_t));
    if (region && region->kind == REGION_PAST_TENSOR) {
        explain_page(context, region->tensor, finding);
    } else if (region && region_is_guard(region)) {
        finding_set_message(finding, "%s starts %s", transfer, start);
    } else if (!region || end <= region->end) {
        finding_set_message(finding, "%s at %s is out of bounds", transfer, start);
    } else {
        g_autofree char *whole = region_name(region);
        finding_set_message(finding, "%s at %s runs %" PRIu64 " byte%s past the end of %s",
                            transfer, start, end - region->end, text_plural(end - region->end),
                            whole);
    }
}
