/* What a host program asks before and between launches: where things lie, and what they hold. */
#include <string.h>

#include "host/base/json.h"
#include "host/case/case.h"
#include "host/case/operators.h"
#include "host/image/cache.h"
#include "host/model/tensor/paging.h"
#include "host/model/tensor/snapshot.h"

struct cradle_layout {
    struct test_case *test_case; /* or NULL, and then there is an error */
    GError *error;
};

cradle_layout *cradle_layout_new(const char *case_path, const char *case_text) {
    g_autoptr(cradle_options) options = cradle_options_new();
    cradle_layout *layout = g_new0(cradle_layout, 1);
    layout->test_case =
        case_parse_tensors(case_path, case_text, strlen(case_text), options, &layout->error);
    return layout;
}

void cradle_layout_free(cradle_layout *layout) {
    if (!layout)
        return;
    case_free(layout->test_case);
    g_clear_error(&layout->error);
    g_free(layout);
}

static json_t *words_json(const uint32_t *words, unsigned count) {
    json_t *list = json_array();
    for (unsigned i = 0; i < count; i++)
        json_array_append_new(list, json_integer(words[i]));
    return list;
}

static json_t *bytes_json(const uint8_t *bytes, unsigned count) {
    json_t *list = json_array();
    for (unsigned i = 0; i < count; i++)
        json_array_append_new(list, json_integer(bytes[i]));
    return list;
}

static json_t *chip_json(const struct chip *chip) {
    const struct board *board = chip->board;
    return json_pack("{s:s, s:s, s:o, s:o, s:i, s:i, s:i}", "board", board->name, "arch",
                     board->arch, "noc_x", bytes_json(board->column_x, chip->width), "noc_y",
                     bytes_json(board->row_y, chip->height), "dram_banks",
                     (int)board->dram_bank_count, "dram_alignment", (int)board->dram_alignment,
                     "l1_alignment", L1_ALIGNMENT);
}

/* A host tensor has none. */
static json_t *accessor_json(const struct tensor *tensor) {
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    tensor_accessor_args(tensor, 0, words, words, NULL);
    return words_json((const uint32_t *)words->data, words->len);
}

static json_t *tensor_json(const struct tensor *tensor) {
    const struct paging *paging = &tensor->paging;
    const uint32_t padded[] = {lines_per_matrix(paging), paging->pages_across * paging->page.width};
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:o, s:o}", "address", (json_int_t)tensor->address,
                     "page_size", (json_int_t)tensor->page_bytes, "aligned_page_size",
                     (json_int_t)tensor->page_stride, "num_pages", (json_int_t)tensor->page_count,
                     "bank_bytes", (json_int_t)tensor->bank_bytes, "padded_matrix",
                     words_json(padded, G_N_ELEMENTS(padded)), "accessor", accessor_json(tensor));
}

static json_t *layout_json(const cradle_layout *layout) {
    if (layout->error)
        return json_pack("{s:o}", "error", text_json(layout->error->message));
    json_t *tensors = json_object();
    for (unsigned i = 0; i < layout->test_case->tensors->len; i++) {
        const struct tensor *tensor = layout->test_case->tensors->pdata[i];
        json_object_set_new(tensors, tensor->name, tensor_json(tensor));
    }
    return json_pack("{s:o, s:o}", "chip", chip_json(&layout->test_case->chip), "tensors", tensors);
}

char *cradle_layout_json(const cradle_layout *layout) {
    json_auto_t *root = layout_json(layout);
    return json_dumps(root, 0); /* GLib frees with free() */
}

static bool read_tensor(const struct tensor *tensor, const char *npy_path, GError **error) {
    struct tensor_view view;
    g_autofree uint8_t *memory = snapshot_allocate(tensor, &view, error);
    return memory && tensor_load(tensor, &view, error) &&
           (!npy_path || tensor_save_npy(tensor, &view, npy_path, error));
}

char *cradle_layout_read(const cradle_layout *layout, const char *name, const char *npy_path) {
    if (layout->error)
        return g_strdup(layout->error->message);
    for (unsigned i = 0; i < layout->test_case->tensors->len; i++) {
        const struct tensor *tensor = layout->test_case->tensors->pdata[i];
        g_autoptr(GError) error = NULL;
        if (g_str_equal(tensor->name, name))
            return read_tensor(tensor, npy_path, &error) ? NULL : g_strdup(error->message);
    }
    return g_strdup_printf("there is no tensor '%s'", name);
}

unsigned cradle_tile_bytes(const char *format_name, unsigned height, unsigned width) {
    enum data_format format;
    struct tile tile = {height, width};
    bool exists =
        format_find(format_name, &format) && tile_check(tile, (struct origin){"", 0}, NULL);
    return exists ? format_tile_bytes(format, tile) : 0;
}

unsigned cradle_split_count(unsigned total, unsigned part, unsigned parts) {
    return part < parts ? (unsigned)split_count(total, part, parts) : 0;
}

char *cradle_cache_folder(void) {
    return cache_root();
}
