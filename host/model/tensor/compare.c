/*
 * A tensor against what is expected of it.
 *
 * Equal bits always pass. With a tolerance, a finite element passes if it is within
 * atol + rtol * |wanted|, a NaN passes for a NaN, and poison passes for nothing. A PCC is taken
 * over the finite elements, and with no atol or rtol it is their only test.
 */
#include <math.h>
#include <string.h>

#include "host/model/tensor/block_float.h"
#include "host/model/tensor/convert.h"
#include "host/model/tensor/mismatch_tally.h"
#include "host/model/tensor/source.h"

/* Welford's running sums, which lose nothing to a large mean. */
struct correlation {
    double count;
    double got_mean, wanted_mean;
    double got_squares, wanted_squares, products;
    bool differs;
};

struct tensor_comparison {
    const struct expectation *expected;
    struct pages pages;
    struct number_type type;
    struct tolerance tolerance;
    struct correlation correlation;
    struct mismatch_tally tally;
    double largest_error;
    double largest_wanted; /* of the elements that differ */
    uint32_t got[SLAB_ELEMENTS];
    double got_values[SLAB_ELEMENTS], wanted_values[SLAB_ELEMENTS];
};

static void correlate(struct correlation *sums, double got, double wanted) {
    double got_step = got - sums->got_mean, wanted_step = wanted - sums->wanted_mean;
    sums->count++;
    sums->got_mean += got_step / sums->count;
    sums->wanted_mean += wanted_step / sums->count;
    sums->got_squares += got_step * (got - sums->got_mean);
    sums->wanted_squares += wanted_step * (wanted - sums->wanted_mean);
    sums->products += got_step * (wanted - sums->wanted_mean);
    sums->differs |= got != wanted;
}

/* A constant correlates with nothing but itself. */
static double pearson(const struct correlation *sums) {
    double norm = sqrt(sums->got_squares * sums->wanted_squares);
    return !sums->differs ? 1 : norm > 0 ? sums->products / norm : 0;
}

static bool tolerates(const struct tolerance *tolerance, double got, double wanted) {
    if (!tolerance->has_atol && !tolerance->has_rtol && !tolerance->has_pcc)
        return false;
    if (!isfinite(got) || !isfinite(wanted))
        return isnan(got) && isnan(wanted);
    if (!tolerance->has_atol && !tolerance->has_rtol)
        return true;
    return fabs(got - wanted) <= (tolerance->has_atol ? tolerance->atol : 0) +
                                     (tolerance->has_rtol ? tolerance->rtol * fabs(wanted) : 0);
}

static uint32_t plain_element(struct number_type type, const void *elements, size_t index) {
    return type.bytes == 4   ? ((const uint32_t *)elements)[index]
           : type.bytes == 2 ? ((const uint16_t *)elements)[index]
                             : ((const uint8_t *)elements)[index];
}

/* Poison is a NaN in each plain float, which saves finding most elements in their pages. */
static bool is_unwritten(struct tensor_comparison *comparison, const struct wrong_element *element,
                         double got) {
    bool cannot_be =
        number_is_float(comparison->type) && !comparison->pages.exponent_bytes && !isnan(got);
    return !cannot_be && pages_unwritten(&comparison->pages, element->line, element->column);
}

static void compare_element(struct tensor_comparison *comparison, struct wrong_element *element,
                            double got, double wanted) {
    if (comparison->tolerance.has_pcc && isfinite(got) && isfinite(wanted))
        correlate(&comparison->correlation, got, wanted);
    if (element->got == element->wanted)
        return;
    comparison->largest_error =
        isfinite(got - wanted) ? MAX(comparison->largest_error, fabs(got - wanted)) : INFINITY;
    if (isfinite(wanted))
        comparison->largest_wanted = MAX(comparison->largest_wanted, fabs(wanted));
    element->unwritten = is_unwritten(comparison, element, got);
    if (element->unwritten || !tolerates(&comparison->tolerance, got, wanted))
        mismatch_tally_add(&comparison->tally, element);
}

static void compare_slab(struct tensor_comparison *comparison, const struct slab *slab,
                         const void *wanted) {
    numbers_read(comparison->type, comparison->got_values, comparison->got, slab->count);
    numbers_read(comparison->type, comparison->wanted_values, wanted, slab->count);
    for (uint32_t i = 0, row = slab->row; i < slab->count; row++) {
        uint32_t line = paging_line_of_row(&comparison->pages.tensor->paging, row);
        for (uint32_t column = slab->column; column < slab->column + slab->width; column++, i++)
            compare_element(comparison,
                            &(struct wrong_element){
                                .line = line,
                                .column = column,
                                .got = plain_element(comparison->type, comparison->got, i),
                                .wanted = plain_element(comparison->type, wanted, i),
                            },
                            comparison->got_values[i], comparison->wanted_values[i]);
    }
}

static bool compare_elements(struct tensor_comparison *comparison, GError **error) {
    const struct tensor *tensor = comparison->pages.tensor;
    const struct contents *contents = &comparison->expected->contents;
    g_autoptr(Source) source = source_open(contents, &contents->elements, error);
    if (!source)
        return false;
    for (struct slab slab = {0}; slab_next(&tensor->paging, &slab);) {
        const void *wanted = source_read_stored(source, slab.first, slab.count, error);
        if (!wanted)
            return false;
        pages_read_slab(&comparison->pages, &slab, comparison->got);
        if (comparison->tolerance.has_pcc ||
            memcmp(comparison->got, wanted, slab.count * comparison->type.bytes) != 0)
            compare_slab(comparison, &slab, wanted);
    }
    return true;
}

/* In a block that it shares with logical elements, padding is rounded to their exponent. */
static uint32_t stored_padding(struct pages *pages, struct strip strip, uint32_t column,
                               uint32_t padding) {
    if (!pages->exponent_bytes)
        return padding;
    uint8_t exponent = block_exponent(&padding, 1);
    if (column - column % FACE_SIDE < strip.column || tensor_is_transposed(pages->tensor))
        exponent = MAX(exponent, pages_exponent(pages, strip.line, column));
    return block_decode(block_encode(padding, exponent, pages->bits), exponent, pages->bits);
}

/* Always bit-exact. */
static void compare_padding(struct tensor_comparison *comparison) {
    struct pages *pages = &comparison->pages;
    uint32_t padding = source_fill_element(pages->tensor, &comparison->expected->padding);
    for (struct strip strip = {0}; padding_next(&pages->tensor->paging, &strip);) {
        pages_read(pages, strip, comparison->got);
        for (uint32_t i = 0; i < strip.width; i++) {
            struct wrong_element element = {
                .line = strip.line,
                .column = strip.column + i,
                .got = plain_element(comparison->type, comparison->got, i),
                .wanted = stored_padding(pages, strip, strip.column + i, padding),
                .is_padding = true,
            };
            if (element.got != element.wanted) {
                element.unwritten = pages_unwritten(pages, element.line, element.column);
                mismatch_tally_add(&comparison->tally, &element);
            }
        }
    }
}

static double relative_error(const struct tensor_comparison *comparison) {
    bool is_measured = number_is_float(comparison->type) && comparison->largest_wanted > 0 &&
                       comparison->tally.padding == 0;
    return is_measured ? comparison->largest_error / comparison->largest_wanted : INFINITY;
}

/*
 * No one element is to blame for a low PCC, and rounding may make them all differ. But errors of up
 * to sqrt(1 - pcc^2) standard deviations cannot take it below its bound, so the larger ones are
 * shown.
 */
static bool tally_for_pcc(struct tensor_comparison *comparison, struct low_pcc *low,
                          GError **error) {
    const struct correlation *sums = &comparison->correlation;
    double bound = comparison->tolerance.pcc;
    low->harmless_error = sqrt((1 - bound * bound) * sums->wanted_squares / sums->count);
    comparison->tolerance = (struct tolerance){.has_atol = true, .atol = low->harmless_error};
    if (!compare_elements(comparison, error))
        return false;
    if (mismatch_tally_count(&comparison->tally) > 0)
        return true;
    low->harmless_error = 0; /* at the very bound, rounding may leave none */
    comparison->tolerance = (struct tolerance){0};
    return compare_elements(comparison, error);
}

bool expectation_is_set(const struct expectation *expected) {
    return expected->contents.elements.kind != VALUES_NONE ||
           (expected->padding.kind != VALUES_NONE &&
            padding_next(&expected->contents.tensor->paging, &(struct strip){0}));
}

bool expectation_compare(const struct expectation *expected, const struct tensor_view *view,
                         struct tensor_difference **difference, GError **error) {
    const struct tensor *tensor = expected->contents.tensor;
    *difference = NULL;
    g_autofree struct tensor_comparison *comparison = g_new0(struct tensor_comparison, 1);
    comparison->expected = expected;
    comparison->type = format_plain_type(tensor->dtype);
    comparison->tolerance = expected->tolerance;
    pages_init(&comparison->pages, tensor, view);
    mismatch_tally_init(&comparison->tally, tensor);
    if (expected->contents.elements.kind != VALUES_NONE && !compare_elements(comparison, error))
        return false;

    struct low_pcc low = {.pcc = pearson(&comparison->correlation)};
    bool pcc_fails = expected->tolerance.has_pcc && low.pcc < expected->tolerance.pcc &&
                     mismatch_tally_count(&comparison->tally) == 0;
    if (pcc_fails && !tally_for_pcc(comparison, &low, error))
        return false;
    if (expected->padding.kind == VALUES_FILL)
        compare_padding(comparison);
    if (mismatch_tally_count(&comparison->tally) == 0)
        return true;
    *difference = mismatch_tally_describe(&comparison->tally, &comparison->pages,
                                          &expected->tolerance, pcc_fails ? &low : NULL);
    (*difference)->relative_error = relative_error(comparison);
    return true;
}
