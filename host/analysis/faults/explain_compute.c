/* The messages for the rules of DST, and for inits and the modes that they leave on. */
#include "host/analysis/faults/explain.h"

#include "host/base/text.h"
#include "host/tensix/job.h"

void explain_add_site(const struct fault_context *context, struct finding *finding, uint32_t site,
                      const char *role) {
    if (site)
        finding_add_place(finding, context->map, context->event->event.agent, &site, 1, role);
}

static void add_earlier(const struct fault_context *context, struct finding *finding,
                        const char *role) {
    explain_add_site(context, finding, context->detail[0], role);
}

static bool is_pack_thread(const struct fault_context *context) {
    return context->agent->kernel->risc == RISC_TRISC2;
}

void explain_dst_order(const struct fault_context *context, struct finding *finding) {
    uint32_t command = context->detail[1];
    if (command == CRADLE_COMMAND_ACQUIRE) {
        finding_set_message(finding, "DST is acquired again before its section is committed");
        finding_set_help(finding, "call tile_regs_commit() first, or drop one of the two acquires");
        add_earlier(context, finding, "the section is acquired here");
    } else if (command == CRADLE_COMMAND_AWAIT_COMMIT) {
        finding_set_message(
            finding,
            "the pack thread waits for DST again, but has not released the section that it packed");
        finding_set_help(finding, "call tile_regs_release() after a section's last pack");
        add_earlier(context, finding, "it waited for that section here");
    } else if (is_pack_thread(context)) {
        finding_set_message(finding, "the pack thread %s DST without having waited for it",
                            command == CRADLE_COMMAND_RELEASE ? "releases"
                            : command == CRADLE_COMMAND_PACK  ? "packs from"
                                                              : "works on");
        finding_set_help(finding, "call tile_regs_wait() first, once in each section");
        add_earlier(context, finding, "the last section is released here");
    } else {
        finding_set_message(finding, "the maths thread %s DST without having acquired it",
                            command == CRADLE_COMMAND_COMMIT ? "commits" : "works on");
        add_earlier(context, finding, "the last section is committed here");
    }
}

void explain_dst_index(const struct fault_context *context, struct finding *finding) {
    uint32_t tiles = context->detail[2];
    bool is_wide = context->detail[3], is_half = tiles < (is_wide ? DST_TILES / 2 : DST_TILES);
    finding_set_message(finding, "DST index %d is past the %u tiles of a section",
                        (int32_t)context->detail[1], tiles);
    finding_add_note(finding, "DST holds %u tiles of %u-bit values%s", is_half ? 2 * tiles : tiles,
                     is_wide ? 32 : 16,
                     is_half ? ", and without dst_full_sync_en a section is half of it" : "");
}

void explain_dst_left(const struct fault_context *context, struct finding *finding) {
    if (context->detail[1] == CRADLE_COMMAND_ACQUIRE) {
        finding_set_message(finding, "the maths thread returns without committing its section");
        finding_set_help(finding, "call tile_regs_commit() on every path");
        return;
    }
    finding_set_message(finding, "the pack thread returns without releasing a section of DST");
    finding_add_note(finding, "on a card the next kernel's start-up waits for that release");
}

void explain_dst_half(const struct fault_context *context, struct finding *finding) {
    if (context->event->fault == FAULT_DST_MOVED) {
        finding_set_message(finding, "a full init goes back to DST's first half, but the open "
                                     "section's tiles are in the second");
        add_earlier(context, finding, "the section is acquired here");
        return;
    }
    finding_set_message(finding, "the section was committed in one half of DST, but the pack "
                                 "thread is in the other");
    add_earlier(context, finding, "this full init sends each thread back to the first half");
}

void explain_dst_unwritten(const struct fault_context *context, struct finding *finding) {
    finding_set_message(finding, "%s DST tile %u, which nothing has written in this section",
                        context->event->fault == FAULT_DST_NOT_LOADED ? "the SFPU reads"
                                                                      : "the packer reads",
                        context->detail[1]);
    if (context->event->fault == FAULT_DST_NOT_LOADED)
        finding_add_note(finding, "the tile is zeros here, but on a card a store to a part of a "
                                  "cleared row can bring back what the rest of it held");
}

void explain_start_up(const struct fault_context *context, struct finding *finding) {
    if (context->event->fault == FAULT_NO_START_UP) {
        finding_set_message(finding, "the call comes before any start-up has set the formats");
    } else if (context->event->fault == FAULT_LATE_START_UP) {
        finding_set_message(finding, "the start-up comes after an init, whose settings its "
                                     "register writes can race with");
        add_earlier(context, finding, "the init is here");
    } else {
        finding_set_message(finding, "a full init sets up all three units again, while earlier "
                                     "work may be under way");
        add_earlier(context, finding, "the last operation is here");
    }
}

void explain_no_sfpu_init(const struct fault_context *context, struct finding *finding) {
    (void)context;
    finding_set_message(finding, "an SFPU function runs before any SFPU init");
    finding_add_note(finding, "on a card it gets the modes that the kernel before has left");
}

void explain_range(const struct fault_context *context, struct finding *finding) {
    static const char *const NAMES[COMPUTE_ARGUMENTS] = {[ARGUMENT_CT_DIM] = "ct_dim",
                                                         [ARGUMENT_RT_DIM] = "rt_dim",
                                                         [ARGUMENT_BROADCAST_ROW] = "bcast_row_idx",
                                                         [ARGUMENT_NUM_ROWS] = "num_rows"};
    const uint32_t *detail = context->detail;
    finding_set_message(finding, "%s must be from %u to %u, but is %s",
                        NAMES[detail[0] % COMPUTE_ARGUMENTS], detail[2], detail[3],
                        detail[1] < detail[2] ? "0" : "more");
}

static const struct {
    const char *noun;
    const char *init;
    const char *uninit;
} FAMILIES[CRADLE_FAMILY_MASK + 1] = {
    [CRADLE_NO_OPERATION] = {"no operation", "the operation's init"},
    [CRADLE_COPY] = {"a copy", "copy_tile_init()"},
    [CRADLE_TRANSPOSE] = {"a transposition", "transpose_wh_init_short()"},
    [CRADLE_TRANSPOSE_DST] = {"a transposition in DST", "transpose_wh_dest_init_short()"},
    [CRADLE_ELTWISE] = {"an element-wise operation", "add_tiles_init() or the like"},
    [CRADLE_ADD] = {"an addition", "add_tiles_init()"},
    [CRADLE_SUBTRACT] = {"a subtraction", "sub_tiles_init()"},
    [CRADLE_MULTIPLY] = {"a multiplication", "mul_tiles_init()"},
    [CRADLE_MATMUL] = {"a matmul", "matmul_init() or matmul_block_init()"},
    [CRADLE_SUM] = {"a sum", "reduce_init(), with the same template arguments,"},
    [CRADLE_MAX] = {"a maximum", "reduce_init(), with the same template arguments,"},
    [CRADLE_TILIZE] = {"a tilize", "tilize_init()", "tilize_uninit()"},
    [CRADLE_FAST_TILIZE] = {"a fast tilize", "fast_tilize_init()", "fast_tilize_uninit()"},
    [CRADLE_TILIZE_PAIR] = {"a tilize with a second operand", "tilizeA_B_reduce_init()",
                            "unpack_tilizeA_B_uninit()"},
    [CRADLE_UNTILIZE] = {"an untilize", "untilize_init()", "untilize_uninit()"},
    [CRADLE_ROWS] = {"a pack of rows", "pack_rows_init()", "pack_init()"},
};

static char *describe(const struct fault_context *context, uint32_t operation) {
    static const char *const REDUCED[] = {"", " of each column", " of each row",
                                          " of a whole tile"};
    static const char *const BROADCAST[] = {"", " with a column broadcast", " with a row broadcast",
                                            " with a scalar broadcast"};
    static const char *const REUSED[] = {"", " with DST as SrcA", " with DST as SrcB", ""};
    if (operation == CRADLE_COPY && is_pack_thread(context))
        return g_strdup("a pack of whole tiles");
    return g_strconcat(FAMILIES[family_of(operation)].noun,
                       (is_reduction(operation) ? REDUCED : BROADCAST)[along_of(operation)],
                       REUSED[reuse_of(operation & CRADLE_FIELD_MASK)], NULL);
}

static const char *init_for(const struct fault_context *context, uint32_t operation) {
    if (is_pack_thread(context) && operation == CRADLE_UNTILIZE)
        return "pack_untilize_init() or pack_untilize_dest_init()";
    if (is_pack_thread(context) && operation == CRADLE_COPY)
        return "pack_init()";
    if (reuse_of(operation))
        return "binary_dest_reuse_tiles_init(), with the same template arguments,";
    if (along_of(operation) && !is_reduction(operation))
        return family_of(operation) == CRADLE_COPY
                   ? "unary_bcast_init()"
                   : "this broadcast's own init, named like add_bcast_rows_init_short(),";
    return FAMILIES[family_of(operation)].init;
}

static const char *unit_name(const struct fault_context *context) {
    return is_pack_thread(context)                       ? "the packer"
           : context->agent->kernel->risc == RISC_TRISC1 ? "the matrix unit"
                                                         : "the unpacker";
}

void explain_wrong_init(const struct fault_context *context, struct finding *finding) {
    g_autofree char *wanted = describe(context, context->detail[1]);
    g_autofree char *set = describe(context, context->detail[2]);
    finding_set_message(finding, "%s runs while %s is set up for %s", wanted, unit_name(context),
                        set);
    finding_set_help(finding, "call %s first, and again after each init of another kind",
                     init_for(context, context->detail[1]));
    add_earlier(context, finding,
                context->detail[2] ? "the last init is here" : "this undoes the last init");
}

void explain_operands(const struct fault_context *context, struct finding *finding) {
    g_autofree char *wanted = describe(context, context->detail[1]);
    g_autofree char *given = describe(context, context->detail[2]);
    finding_set_message(finding, "%s gets operands that were unpacked for %s", wanted, given);
}

static char *describe_value(enum init_difference difference, uint32_t value) {
    switch (difference) {
    case DIFFERS_IN_SHAPE:
        return g_strdup_printf("tiles of %u x %u", value >> CRADLE_HEIGHT_SHIFT,
                               value & UINT16_MAX);
    case DIFFERS_IN_BLOCK:
        return g_strdup_printf("ct_dim %u and rt_dim %u",
                               value >> CRADLE_COLUMNS_SHIFT & CRADLE_FIELD_MASK,
                               value >> CRADLE_ROWS_SHIFT);
    case DIFFERS_IN_DEPTH:
        return g_strdup_printf("kt_dim %u", value);
    case DIFFERS_IN_WIDTH:
        return g_strdup_printf("a width of %u tile%s", value, text_plural(value));
    default:
        return g_strdup(value ? "a buffer that is unpacked straight to DST"
                              : "a buffer that goes through a source register");
    }
}

void explain_init_differs(const struct fault_context *context, struct finding *finding) {
    g_autofree char *wanted = describe_value(context->detail[1], context->detail[2]);
    g_autofree char *set = describe_value(context->detail[1], context->detail[3]);
    finding_set_message(finding, "the call has %s, but %s is set up for %s", wanted,
                        unit_name(context), set);
    if (context->detail[1] == DIFFERS_IN_SHAPE && is_pack_thread(context))
        finding_set_help(finding, "call pack_reconfig_data_format<true>() with this buffer first");
    add_earlier(context, finding, "the last init is here");
}

void explain_mode(const struct fault_context *context, struct finding *finding) {
    uint32_t mode = family_of(context->detail[2]);
    g_autofree char *wanted = describe(context, context->detail[1]);
    finding_set_message(finding, "%s runs while %s is still in the mode of %s", wanted,
                        unit_name(context), FAMILIES[mode].noun);
    finding_set_help(finding, "call %s first: another operation's init does not end the mode",
                     mode == CRADLE_UNTILIZE && is_pack_thread(context)
                         ? "pack_untilize_uninit()"
                         : FAMILIES[mode].uninit ?: "the uninit");
    add_earlier(context, finding, "the mode is set here");
}

void explain_strides(const struct fault_context *context, struct finding *finding) {
    finding_set_message(finding, "%s runs after a reconfiguration has undone the packer's init",
                        FAMILIES[family_of(context->detail[1])].noun);
    add_earlier(context, finding, "on Blackhole, this sets the strides of plain packing");
}

void explain_mask(const struct fault_context *context, struct finding *finding) {
    finding_set_message(
        finding,
        "DST tile %u is no reduction's result, but the packer's mask keeps only its "
        "first %s",
        context->detail[1],
        context->detail[2] == CRADLE_ROW      ? "column"
        : context->detail[2] == CRADLE_COLUMN ? "row"
                                              : "value");
    add_earlier(context, finding, "the mask is set here");
}

void explain_accumulation(const struct fault_context *context, struct finding *finding) {
    bool is_left_on = context->event->fault == FAULT_STILL_ACCUMULATES;
    finding_set_message(
        finding, "the packer adds to page %u of CB %u, %s", context->detail[2], context->detail[1],
        is_left_on ? "which holds no partial sum" : "where its last sum may not have landed");
    add_earlier(context, finding,
                is_left_on ? "accumulation is turned on here" : "an earlier sum is packed here");
}
