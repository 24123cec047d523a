/* A page as numbers: a tile in its rows and columns, anything else in the order of its bytes. */
#include <string.h>

#include "host/model/tensor/block_float.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/paging.h"
#include "host/tools/debug/describe.h"
#include "host/tools/debug/memory_ref.h"

enum { FLAT_COLUMNS = 16, WORD = sizeof(uint32_t) };

static bool is_poison(const struct memory_ref *ref, const uint8_t *page, uint32_t offset) {
    uint32_t word = 0;
    memcpy(&word, page + offset - (ref->extent.address + offset) % WORD, sizeof word);
    return word == CRADLE_POISON;
}

/* `index` counts in the order of memory. */
static char *element_text(const struct memory_ref *ref, const uint8_t *page, uint32_t index) {
    unsigned bits = format_bits(ref->format);
    uint32_t exponent_bytes = format_exponent_bytes(ref->format, ref->tile);
    uint32_t offset = exponent_bytes + index * bits / 8;
    if (is_poison(ref, page, offset))
        return g_strdup(".");
    if (!format_is_block(ref->format))
        return number_text(format_plain_type(ref->format), page + offset);
    unsigned code = page[offset] >> index * bits % 8 & ((1U << bits) - 1);
    uint32_t value = block_decode(code, page[index / FACE_SIDE], bits);
    return number_text(format_plain_type(ref->format), &value);
}

static GPtrArray *element_texts(const struct memory_ref *ref, const uint8_t *page) {
    struct tile tile = ref->tile;
    uint32_t count =
        tile.height ? tile.height * tile.width : ref->extent.bytes / (format_bits(ref->format) / 8);
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index =
            tile.height ? paging_index_in_page(tile, i / tile.width, i % tile.width) : i;
        g_ptr_array_add(texts, element_text(ref, page, index));
    }
    return texts;
}

void view_table(GString *answer, const GPtrArray *texts, unsigned columns,
                struct index_slice labels) {
    int width = 0;
    for (unsigned i = 0; i < texts->len; i++)
        width = MAX(width, (int)strlen(texts->pdata[i]));
    for (unsigned i = 0; i < texts->len; i++) {
        if (i % columns == 0)
            g_string_append_printf(answer, "%4u:", labels.from + i / columns * labels.step);
        g_string_append_printf(answer, " %*s", width, (const char *)texts->pdata[i]);
        if ((i + 1) % columns == 0 || i + 1 == texts->len)
            g_string_append_c(answer, '\n');
    }
}

/* Formats that no tensor has, and block floats outside a tile, are shown as their bytes. */
static void choose_format(struct memory_ref *ref) {
    bool is_loose_block = format_is_block(ref->format) && ref->tile.height == 0;
    if (format_is_dtype(ref->format) && !is_loose_block)
        return;
    ref->format = FORMAT_UINT8;
    ref->tile = (struct tile){0};
}

bool view_page(const struct debug_query *query, GError **error) {
    struct memory_ref ref;
    if (!memory_ref_find(query, false, &ref, error))
        return false;
    choose_format(&ref);
    struct node_range extent = ref.extent;
    const uint8_t *page =
        target_node_bytes(query->control->target, extent.node, extent.address, extent.bytes);
    if (!page)
        return fail_input(error, "that page runs past the end of its memory");
    g_autofree char *name = describe_location(query->map, extent.node, extent.address);
    g_string_append_printf(query->answer, "%s, at %#x: ", name, extent.address);
    if (ref.tile.height)
        g_string_append_printf(query->answer, "a %ux%u tile", ref.tile.height, ref.tile.width);
    else
        g_string_append_printf(query->answer, "%u bytes", extent.bytes);
    g_string_append_printf(query->answer, " of %s\n", format_name(ref.format));
    g_autoptr(GPtrArray) texts = element_texts(&ref, page);
    bool is_tile = ref.tile.height > 0; /* its lines go by row, others by their first element */
    view_table(query->answer, texts, is_tile ? ref.tile.width : FLAT_COLUMNS,
               (struct index_slice){.step = is_tile ? 1 : FLAT_COLUMNS});
    return true;
}
