#include "host/model/tensor/mismatch_tally.h"

#include <inttypes.h>
#include <math.h>

#include "host/base/text.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/shape.h"

void mismatch_tally_init(struct mismatch_tally *tally, const struct tensor *tensor) {
    *tally = (struct mismatch_tally){0};
    wrong_map_init(&tally->map, tensor);
}

void mismatch_tally_add(struct mismatch_tally *tally, const struct wrong_element *element) {
    if (mismatch_tally_count(tally) < LISTED_ELEMENTS)
        tally->listed[mismatch_tally_count(tally)] = *element;
    tally->logical += !element->is_padding;
    tally->padding += element->is_padding;
    tally->unwritten += element->unwritten;
    wrong_map_mark(&tally->map, element->line, element->column,
                   element->unwritten ? MARK_UNWRITTEN : MARK_WRONG);
}

static void append_taken(GString *text, char *taken) {
    g_string_append(text, taken);
    g_free(taken);
}

/* Padding has an index beyond the logical shape, so a vector's may need a second dimension. */
static char *index_text(const struct tensor *tensor, const struct wrong_element *element) {
    struct shape padded = tensor->shape;
    uint32_t width = tensor->paging.pages_across * tensor->paging.page.width;
    if (padded.rank == 1 && element->line > 0)
        padded.rank = 2;
    if (padded.rank > 1)
        padded.dims[padded.rank - 2] = paging_lines_per_matrix(&tensor->paging);
    padded.dims[padded.rank - 1] = width;
    struct shape position =
        shape_position(&padded, (uint64_t)element->line * width + element->column);
    return shape_text(&position);
}

static char *bank_text(const struct tensor *tensor, unsigned node) {
    if (node == NODE_HOST)
        return g_strdup("host memory");
    if (!node_is_core(node))
        return g_strdup_printf("DRAM bank %u", node - NODE_FIRST_DRAM);
    struct xy core = chip_logical(tensor->chip, node);
    return g_strdup_printf("L1 bank %u on core (%u,%u)", tensor->chip->core_l1_banks[node], core.x,
                           core.y);
}

/* Only their bits tell one NaN from another. */
static void append_value(GString *text, struct number_type type, const uint32_t *element) {
    append_taken(text, number_text(type, element));
    if (isnan(number_read(type, element)))
        g_string_append_printf(text, " (0x%x)", *element);
}

static char *element_text(const struct pages *pages, const struct wrong_element *element) {
    const struct tensor *tensor = pages->tensor;
    struct number_type type = format_plain_type(tensor->dtype);
    GString *text = g_string_new(element->is_padding ? "padding " : "");
    append_taken(text, index_text(tensor, element));
    g_string_append_printf(text, " in page %u, ",
                           paging_page_of(&tensor->paging, element->line, element->column));
    append_taken(text, bank_text(tensor, pages_locate(pages, element->line, element->column).node));
    g_string_append(text, ": got ");
    append_value(text, type, &element->got);
    g_string_append(text, ", wanted ");
    append_value(text, type, &element->wanted);
    if (element->unwritten)
        g_string_append(text, " (never written)");
    return g_string_free(text, false);
}

static void append_counts(GString *text, const struct mismatch_tally *tally,
                          const struct tensor *tensor) {
    if (tally->logical)
        g_string_append_printf(text, "%" PRIu64 " of %" PRIu64 " elements%s", tally->logical,
                               shape_volume(&tensor->shape), tally->padding ? " and " : "");
    if (tally->padding)
        g_string_append_printf(text, "%" PRIu64 " padding element%s", tally->padding,
                               text_plural(tally->padding));
    g_string_append(text, mismatch_tally_count(tally) == 1 ? " differs" : " differ");
}

static char *summary(const struct mismatch_tally *tally, const struct tensor *tensor,
                     const struct tolerance *tolerance, const struct low_pcc *low_pcc) {
    GString *text = g_string_new("");
    g_string_printf(text, "tensor '%s' is not as expected: ", tensor->name);
    if (low_pcc) {
        g_autofree char *got = double_text(floor(low_pcc->pcc * 1e6) / 1e6);
        g_autofree char *wanted = double_text(tolerance->pcc);
        g_string_append_printf(text, "its PCC is %s, below %s, and ", got, wanted);
    }
    append_counts(text, tally, tensor);
    if (!low_pcc && tally->logical > tally->unwritten &&
        (tolerance->has_atol || tolerance->has_rtol))
        g_string_append(text, " by more than the tolerance");
    if (low_pcc && low_pcc->harmless_error > 0 && tally->logical > tally->unwritten)
        g_string_append_printf(text, " by more than the %.3g that it allows everywhere",
                               low_pcc->harmless_error);
    if (tally->unwritten == mismatch_tally_count(tally))
        g_string_append_printf(text, ", and %s never written",
                               tally->unwritten == 1 ? "was" : "were");
    else if (tally->unwritten)
        g_string_append_printf(text, ", %" PRIu64 " of them never written", tally->unwritten);
    return g_string_free(text, false);
}

struct tensor_difference *mismatch_tally_describe(const struct mismatch_tally *tally,
                                                  const struct pages *pages,
                                                  const struct tolerance *tolerance,
                                                  const struct low_pcc *low_pcc) {
    struct tensor_difference *difference = g_new(struct tensor_difference, 1);
    difference->summary = summary(tally, pages->tensor, tolerance, low_pcc);
    difference->details = g_ptr_array_new_with_free_func(g_free);
    difference->first = pages_locate(pages, tally->listed[0].line, tally->listed[0].column);
    for (uint64_t i = 0; i < MIN(mismatch_tally_count(tally), LISTED_ELEMENTS); i++)
        g_ptr_array_add(difference->details, element_text(pages, &tally->listed[i]));
    wrong_map_draw(&tally->map, difference->details);
    return difference;
}

void difference_free(struct tensor_difference *difference) {
    if (!difference)
        return;
    g_free(difference->summary);
    g_ptr_array_unref(difference->details);
    g_free(difference);
}
