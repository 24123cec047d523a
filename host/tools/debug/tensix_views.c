/* The coprocessor of a core that has a compute kernel: its three queues, and DST. */
#include <inttypes.h>

#include "host/base/text.h"
#include "host/model/tensor/convert.h"
#include "host/tensix/maths/maths.h"
#include "host/tools/debug/describe.h"
#include "host/tools/debug/views.h"

/* The core's threads are neighbours, and this is the first. NO_RISC if it has none. */
static unsigned find_trisc0(const struct debug_query *query, GError **error) {
    for (unsigned risc = 0; risc < query->map->risc_count; risc++) {
        const struct agent *agent = &query->map->agents[risc];
        if (agent->core == query->core && target_tensix(query->control->target, risc))
            return risc;
    }
    g_autofree char *core = node_name(query->map, query->core);
    fail_input(error, "no compute kernel runs on %s", core);
    return NO_RISC;
}

bool view_queues(const struct debug_query *query, GError **error) {
    unsigned trisc0 = find_trisc0(query, error);
    if (trisc0 == NO_RISC)
        return false;
    g_string_append(query->answer, "RISC    commands  first command\n");
    for (unsigned risc = trisc0; risc < trisc0 + CRADLE_TRISCS; risc++) {
        const struct queue_state *queue = target_queue(query->control->target, risc);
        g_autofree char *first = describe_queue(query->map, risc, queue);
        g_string_append_printf(query->answer, "%s  %8u  %s\n",
                               risc_name(query->map->agents[risc].kernel->risc), queue->length,
                               first ?: "-");
    }
    return true;
}

static bool read_slice(const struct debug_query *query, const char *key, unsigned size,
                       struct index_slice *slice, GError **error) {
    json_int_t from = 0, to = size, step = 1;
    json_unpack(json_object_get(query->request, key), "{s?I, s?I, s?I}", "from", &from, "to", &to,
                "step", &step);
    *slice = (struct index_slice){(unsigned)from, (unsigned)to, (unsigned)MIN(step, size)};
    return (from >= 0 && from < to && to <= size && step >= 1) ||
           fail_input(error, "the tile has the %s 0:%u, and a slice needs one of them or more", key,
                      size);
}

/* gdb's letters. With none, it is the format of what was put there. */
static enum data_format format_of_letter(char letter, enum data_format own) {
    return letter == 'f'   ? FORMAT_FLOAT32
           : letter == 'd' ? FORMAT_INT32
           : letter        ? FORMAT_UINT32
                           : own;
}

static bool add_values(const struct debug_query *query, const uint32_t *values,
                       struct dst_content content, GError **error) {
    struct tile shape = {content.height, content.width};
    shape = tile_shape_exists(shape) ? shape : (struct tile){TILE_SIDE, TILE_SIDE};
    struct index_slice rows, columns;
    if (!read_slice(query, "rows", shape.height, &rows, error) ||
        !read_slice(query, "columns", shape.width, &columns, error))
        return false;
    char letter = (char)query_number(query, "letter", 0);
    enum data_format format = format_of_letter(letter, content.format);
    struct number_type type = format_plain_type(tile_shown_format(format));
    g_string_append_printf(query->answer, "%ux%u %s\n", shape.height, shape.width,
                           number_is_float(type) ? "floats" : "integers");
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (unsigned row = rows.from; row < rows.to; row += rows.step) {
        for (unsigned column = columns.from; column < columns.to; column += columns.step) {
            uint32_t value = tile_shown_value(format, values[maths_position(shape, row, column)]);
            g_ptr_array_add(texts, letter == 'x' ? g_strdup_printf("0x%08x", value)
                                                 : number_text(type, &value));
        }
    }
    view_table(query->answer, texts, (columns.to - columns.from - 1) / columns.step + 1, rows);
    return true;
}

static void add_backlog(const struct debug_query *query, unsigned risc) {
    const struct queue_state *queue = target_queue(query->control->target, risc);
    g_autofree char *first = describe_queue(query->map, risc, queue);
    if (first)
        g_string_append_printf(query->answer, "Its queue has yet to run %u command%s: %s.\n",
                               queue->length, text_plural(queue->length), first);
}

/* The pack thread has a section of its own. Every other RISC is shown the maths thread's. */
bool view_dst(const struct debug_query *query, GError **error) {
    const struct target *target = query->control->target;
    unsigned trisc0 = find_trisc0(query, error);
    if (trisc0 == NO_RISC)
        return false;
    bool packs = query->risc == trisc0 + CRADLE_PACK;
    unsigned owner = packs ? query->risc : trisc0 + CRADLE_MATH;
    const struct dst_state *dst = &target_tensix(target, owner)->dst_state;
    int64_t index = query_number(query, "tile", 0);
    if (index < 0 || index >= dst->section_tiles)
        return fail_input(error, "a section of DST has %u tiles here, so no tile %" PRId64,
                          dst->section_tiles, index);
    unsigned tile = ((packs ? dst->pack_section : dst->math_section) + index) % DST_TILES;
    const uint32_t *values = target_dst_tile(target, owner, tile);
    if (!values)
        return fail_input(error, "a stray store has overwritten the address of DST");
    g_autofree char *name = describe_risc(query->map, owner);
    g_string_printf(query->answer,
                    "DST tile %" PRId64 " of %s, which is tile %u of all DST: ", index, name, tile);
    if (!add_values(query, values, dst->contents[tile], error))
        return false;
    add_backlog(query, owner);
    return true;
}
