/* The messages for the formats of a compute kernel's buffers, and for tiles outside their pages. */
#include "host/analysis/faults/explain.h"

#include "host/base/text.h"
#include "host/model/tensor/format.h"

static const char *const UNITS[] = {"SrcA", "SrcB", "the packer"};

static struct buffer_view view_in(uint32_t word) {
    return (union buffer_word){.word = word}.view;
}

static const char *format_in(struct buffer_view view) {
    return view.to_dst                ? "float32 with UnpackToDestFp32"
           : format_bits(view.format) ? format_name(view.format)
                                      : "no format";
}

void explain_stale_format(const struct fault_context *context, struct finding *finding) {
    static const char *const CALLS[] = {"reconfig_data_format_srca", "reconfig_data_format_srcb",
                                        "pack_reconfig_data_format"};
    const struct buffer_view wanted = view_in(context->detail[1]),
                             set = view_in(context->detail[2]);
    unsigned unit = wanted.unit % FORMAT_UNITS;
    finding_set_message(finding, "%sCB %u holds %s, but %s is set to CB %u's %s",
                        finding->warning ? "at this init " : "", wanted.cb, format_in(wanted),
                        UNITS[unit], set.cb, format_in(set));
    if (context->detail[3]) {
        explain_add_site(context, finding, context->detail[3],
                         "this does nothing, as its old and new buffers agree");
        finding_set_help(finding, "name CB %u as the old buffer there, or call %s(%u)", set.cb,
                         CALLS[unit], wanted.cb);
    } else {
        finding_set_help(finding, "call %s(%u) first", CALLS[unit], wanted.cb);
    }
    explain_add_site(context, finding, context->detail[0], "the format is set here");
    if ((context->event->request.op >> CRADLE_OPERATION_SHIFT & CRADLE_FIELD_MASK) == CRADLE_MATMUL)
        finding_add_note(finding, "a matmul's first operand goes to SrcB, and its second to SrcA");
}

void explain_stale_shape(const struct fault_context *context, struct finding *finding) {
    const struct buffer_view view = view_in(context->detail[1]);
    uint32_t wanted = context->detail[2], set = context->detail[3];
    finding_set_message(finding, "CB %u holds tiles of %u x %u, but %s is set to tiles of %u x %u",
                        view.cb, wanted >> CRADLE_HEIGHT_SHIFT, wanted & UINT16_MAX,
                        UNITS[view.unit % FORMAT_UNITS], set >> CRADLE_HEIGHT_SHIFT,
                        set & UINT16_MAX);
    explain_add_site(context, finding, context->detail[0], "the shape is set here");
}

void explain_stale_integers(const struct fault_context *context, struct finding *finding) {
    static const char *const SETTINGS[INTEGER_SETTINGS] = {
        [SET_FOR_FLOATS] = "the matrix unit is still set for floats",
        [SET_FOR_INTEGERS] = "the matrix unit is still set for integers",
        [SET_FOR_SIGNED] = "the unpacker is still set for signed bytes",
        [SET_FOR_UNSIGNED] = "the unpacker is still set for unsigned bytes"};
    const struct buffer_view view = view_in(context->detail[1]);
    finding_set_message(finding, "CB %u holds %s, but %s", view.cb, format_in(view),
                        SETTINGS[context->detail[2] % INTEGER_SETTINGS]);
    explain_add_site(context, finding, context->detail[0], "that is set here");
}

void explain_absent_buffer(const struct fault_context *context, struct finding *finding) {
    finding_set_message(finding,
                        "the call takes its %s from CB %u, which is not declared on this core",
                        finding->warning ? "tile shape" : "format", context->detail[1]);
}

void explain_unusable_format(const struct fault_context *context, struct finding *finding) {
    static const struct {
        const char *problem;
        const char *help;
    } PROBLEMS[PROBLEM_FORMAT] = {
        [PROBLEM_ONLY_MOVED] = {"which can be copied to DST, but is no operand for this call",
                                "copy it to DST and use the SFPU, or give it another format"},
        [PROBLEM_MIXED] = {"but the other operand is not of the same kind",
                           "give both operands float formats, or both 8-bit integers"},
        [PROBLEM_NEEDS_32_BITS] =
            {"but DST has 16 bits",
             "set fp32_dest_acc_en, or drop the buffer's unpack_to_dest_mode"},
        [PROBLEM_NO_ROWS] =
            {"which has no row-major form",
             "keep rows in bfloat16 or float32; only tiles can have a block format"},
        [PROBLEM_NO_SHAPE] = {"in a tile shape that the hardware does not have",
                              "make the tile 1 to 16 or 32 high, and 16 or 32 wide"},
    };
    const struct buffer_view view = view_in(context->detail[2]);
    unsigned problem = context->detail[1] % PROBLEM_FORMAT;
    finding_set_message(finding, "CB %u holds %s, %s", view.cb, format_in(view),
                        PROBLEMS[problem].problem);
    finding_set_help(finding, "%s", PROBLEMS[problem].help);
}

void explain_tile_index(const struct fault_context *context, struct finding *finding) {
    const struct buffer_view view = view_in(context->detail[1]);
    bool packs = view.unit == UNIT_PACKER;
    g_autofree char *use =
        g_strdup_printf("the %s page %d of CB %u", packs ? "packer writes" : "unpacker reads",
                        (int32_t)context->detail[2], view.cb);
    if (context->event->fault == FAULT_TILE_PAST_BUFFER) {
        finding_set_message(finding, "%s, counted from its pointer, and so leaves the buffer", use);
        return;
    }
    uint32_t pages = context->detail[3];
    finding_set_message(finding, "%s, but only %u page%s %s", use, pages,
                        pages == 1 ? " is" : "s are", packs ? "reserved" : "waited for");
    finding_set_help(finding, "%s for as many pages as are used, or correct the index",
                     packs ? "call cb_reserve_back()" : "call cb_wait_front()");
    explain_add_site(context, finding, context->detail[0],
                     packs ? "they are reserved here" : "the wait is here");
    if (context->event->fault == FAULT_TILE_AHEAD_OF_WAIT)
        finding_add_note(finding, "that is safe only while one push brings all these pages");
}

void explain_lost_pointer(const struct fault_context *context, struct finding *finding) {
    const struct buffer_view view = view_in(context->detail[1]);
    bool starts_inside = context->detail[2] < context->map->chip->board->l1_bytes;
    finding_set_message(finding, "the %s a tile %s L1: its pointer for CB %u is at 0x%x",
                        view.unit == UNIT_PACKER ? "packer writes" : "unpacker reads",
                        starts_inside ? "that does not end inside" : "outside", view.cb,
                        context->detail[2]);
    if (starts_inside)
        finding_set_help(finding, "check the tile's index, and leave room for a whole tile after "
                                  "the buffer's last page");
}

void explain_odd_pages(const struct fault_context *context, struct finding *finding) {
    uint32_t bytes = context->detail[2];
    finding_set_message(finding, "CB %u has pages of %u bytes, which a TRISC takes to be %u apart",
                        view_in(context->detail[1]).cb, bytes,
                        bytes >> CRADLE_TRISC_CB_SHIFT << CRADLE_TRISC_CB_SHIFT);
}

char *explain_unmodelled_command(const struct fault_event *event) {
    const struct buffer_view view = view_in(event->detail[2]);
    switch (event->detail[1]) {
    case PROBLEM_FORMAT:
        return g_strdup_printf("computing with %s, the format of CB %u", format_in(view), view.cb);
    case PROBLEM_INTEGER_OPERATION:
        return g_strdup_printf("this operation on %s, the format of CB %u", format_in(view),
                               view.cb);
    case PROBLEM_ACCUMULATION:
        return g_strdup_printf("L1 accumulation in %s, the format of CB %u", format_in(view),
                               view.cb);
    case PROBLEM_DST_SEMAPHORE:
        return g_strdup("this use of semaphore::MATH_PACK");
    default:
        return explain_unmodelled_custom_code(event);
    }
}
