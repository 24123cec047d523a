/* What each type of item looks like, tiles included. */
#include "host/analysis/print/value.h"

#include <string.h>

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

static struct cradle_print_item tile_element(const struct cb *cb, const uint8_t *tile,
                                             uint32_t index) {
    unsigned bits = format_bits(cb->format);
    uint32_t raw = 0;
    memcpy(&raw, tile + format_exponent_bytes(cb->format, cb->tile) + index * bits / CHAR_BIT,
           (bits + CHAR_BIT - 1) / CHAR_BIT);
    if (format_is_block(cb->format))
        return block_item(cb->format, raw >> index * bits % CHAR_BIT, tile[index / FACE_SIDE]);

    enum number_kind kind = format_plain_type(cb->format).kind;
    if (kind == NUMBER_SIGNED)
        return (struct cradle_print_item){CRADLE_PRINT_SIGNED, sizeof raw, {(int32_t)raw}};
    if (kind == NUMBER_UNSIGNED)
        return (struct cradle_print_item){CRADLE_PRINT_UNSIGNED, sizeof raw, {raw}};
    return float_item(raw << (sizeof raw * CHAR_BIT - bits));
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
    if (!cb || g_bytes_get_size(value->body) < format_tile_bytes(cb->format, cb->tile)) {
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
    switch (item.type) {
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
