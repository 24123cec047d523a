/* What each type of item looks like, tiles included. */
#include "host/analysis/print/value.h"

#include <string.h>

#include "abi/tile.h"
#include "host/model/tensor/block_float.h"
#include "host/model/tensor/paging.h"

static struct cradle_print_item float_item(uint32_t bits) {
    return (struct cradle_print_item){.type = CRADLE_PRINT_FLOAT, .value = bits};
}

static struct cradle_print_item block_item(enum data_format format, unsigned code,
                                           uint8_t exponent) {
    unsigned bits = format_bits(format);
    return float_item(block_decode(code & ((1U << bits) - 1), exponent, bits));
}

/* Of a format that a tensor can have, and that has no blocks. */
static struct cradle_print_item plain_element(enum data_format format, const uint8_t *elements,
                                              size_t index) {
    unsigned bytes = format_bits(format) / CHAR_BIT;
    uint32_t raw = 0;
    memcpy(&raw, elements + index * bytes, bytes);
    enum number_kind kind = format_plain_type(format).kind;
    if (kind == NUMBER_SIGNED)
        return (struct cradle_print_item){CRADLE_PRINT_SIGNED, sizeof raw, {(int32_t)raw}};
    if (kind == NUMBER_UNSIGNED)
        return (struct cradle_print_item){CRADLE_PRINT_UNSIGNED, sizeof raw, {raw}};
    return float_item(raw << (sizeof raw - bytes) * CHAR_BIT);
}

static struct cradle_print_item tile_element(const struct cb *cb, const uint8_t *tile,
                                             uint32_t index) {
    if (!format_is_block(cb->format))
        return plain_element(cb->format, tile, index);
    uint32_t bit = index * format_bits(cb->format);
    uint8_t codes = tile[format_exponent_bytes(cb->format, cb->tile) + bit / CHAR_BIT];
    return block_item(cb->format, codes >> bit % CHAR_BIT, tile[index / FACE_SIDE]);
}

static void print_tile_row(GString *out, const struct print_value *value, unsigned y,
                           const struct print_style *style) {
    const struct cradle_print_slice *slice = &value->item.slice;
    struct tile tile = value->cb->tile;
    for (unsigned x = slice->w0; x < MIN(slice->w1, tile.width); x += slice->ws) {
        uint32_t index = slice->untilize ? paging_index_in_page(tile, y, x) : y * tile.width + x;
        struct cradle_print_item element =
            tile_element(value->cb, g_bytes_get_data(value->body, NULL), index);
        if (x > slice->w0)
            g_string_append_c(out, ' ');
        print_number(out, &element, style);
    }
}

/* Whatever of the slice lies outside the tile is left out. */
static void print_tile(GString *out, const struct print_value *value,
                       const struct print_style *style) {
    const struct cradle_print_slice *slice = &value->item.slice;
    const struct cb *cb = value->cb;
    const char *end = slice->end_rows ? "\n" : "";
    if (value->risc == RISC_TRISC1) {
        g_string_append_printf(out, "<the maths thread has no pointer into buffer %u>%s",
                               value->item.detail, end);
    } else if (!cb || g_bytes_get_size(value->body) < format_tile_bytes(cb->format, cb->tile)) {
        g_string_append_printf(out, "<no tile of buffer %u>%s", value->item.detail, end);
    } else if (!format_is_dtype(cb->format)) {
        g_string_append_printf(out, "<a tile of %s cannot be printed>%s", format_name(cb->format),
                               end);
    } else if (slice->hs == 0 || slice->ws == 0) {
        g_string_append_printf(out, "<a slice's step cannot be 0>%s", end);
    } else {
        for (unsigned y = slice->h0; y < MIN(slice->h1, cb->tile.height); y += slice->hs) {
            if (y > slice->h0 && !slice->end_rows)
                g_string_append_c(out, ' ');
            print_tile_row(out, value, y, style);
            g_string_append(out, end);
        }
    }
}

/* With `columns` 0, all are on one line. The last line is left open. */
static void print_elements(GString *out, enum data_format format, GBytes *elements, size_t columns,
                           const struct print_style *style) {
    if (format_bits(format) == 0 || !format_is_dtype(format) || format_is_block(format)) {
        g_string_append_printf(out, "<elements of format %u cannot be printed>", format);
        return;
    }
    size_t count = g_bytes_get_size(elements) / (format_bits(format) / CHAR_BIT);
    for (size_t i = 0; i < count; i++) {
        struct cradle_print_item item = plain_element(format, g_bytes_get_data(elements, NULL), i);
        if (i > 0)
            g_string_append_c(out, columns && i % columns == 0 ? '\n' : ' ');
        print_number(out, &item, style);
    }
}

static void print_dst(GString *out, const struct print_value *value,
                      const struct print_style *style) {
    size_t count = g_bytes_get_size(value->body) / sizeof(uint32_t);
    if (count <= 1) {
        g_string_append(out, "<outside this section of DST>");
        return;
    }
    g_autofree uint32_t *words =
        g_memdup2(g_bytes_get_data(value->body, NULL), count * sizeof *words);
    enum data_format format = value->item.detail == NO_FORMAT ? words[0] : value->item.detail;
    for (size_t i = 1; i < count; i++)
        words[i] = tile_shown_value(format, words[i]);
    g_autoptr(GBytes) values = g_bytes_new_static(words + 1, (count - 1) * sizeof *words);
    print_elements(out, tile_shown_format(format), values, FACE_SIDE, style);
}

static void print_words(GString *out, GBytes *body) {
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(body, &size);
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        g_string_append_printf(out, "0x%x ", word);
    }
}

static void print_text(GString *out, GBytes *body, const struct print_style *style) {
    size_t length;
    const char *text = g_bytes_get_data(body, &length);
    if (!style->stream && style->precision != PRINT_NO_PRECISION)
        length = MIN(length, (size_t)style->precision);
    print_padded(out, text, length, '<', style);
}

/* A character, a flag or a pointer is a number in some styles and not in others. */
static void print_scalar(GString *out, struct cradle_print_item item, struct print_style style) {
    bool as_number = style.type && strchr("bBdoxX", style.type);
    if (style.type == 'c' || (item.type == CRADLE_PRINT_CHAR && (style.stream || !as_number))) {
        print_padded(out, &(char){(char)item.value}, 1, '<', &style);
    } else if (item.type == CRADLE_PRINT_BOOL && !style.stream && !as_number) {
        const char *word = item.value ? "true" : "false";
        print_padded(out, word, strlen(word), '<', &style);
    } else {
        if (item.type == CRADLE_PRINT_POINTER && !style.stream && !as_number) {
            style.type = 'x';
            style.alternate = true;
        }
        print_number(out, &item, &style);
    }
}

void print_value(GString *out, const struct print_value *value, const struct print_style *style) {
    struct cradle_print_item item = value->item;
    if (item.type >= CRADLE_PRINT_FIRST_WITH_BODY && !value->body) {
        g_string_append(out, "<the thread's queue never got to this print>");
        return;
    }
    switch (item.type) {
    case CRADLE_PRINT_ARRAY:
        print_elements(out, item.detail, value->body, 0, style);
        break;
    case CRADLE_PRINT_DST:
        print_dst(out, value, style);
        break;
    case CRADLE_PRINT_TEXT:
        print_text(out, value->body, style);
        break;
    case CRADLE_PRINT_WORDS:
        print_words(out, value->body);
        break;
    case CRADLE_PRINT_TILE:
        print_tile(out, value, style);
        break;
    case CRADLE_PRINT_BLOCK_FLOAT:
        item = block_item(item.detail == FORMAT_BFLOAT4_B ? FORMAT_BFLOAT4_B : FORMAT_BFLOAT8_B,
                          (uint8_t)(item.value >> CHAR_BIT), (uint8_t)item.value);
        print_number(out, &item, style);
        break;
    default:
        print_scalar(out, item, *style);
    }
}
