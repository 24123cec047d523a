#include "host/analysis/sanitize/wrong_value.h"

#include <math.h>

#include "host/analysis/sanitize/wording.h"

/* One place where bits are lost, and the most that it costs, as a share of the largest value. */
struct loss {
    double error;
    char *cause;
    const char *remedy;
};

/* These bounds are about three times the typical errors that docs/numerics.md gives. */
static struct loss fidelity_loss(const struct lineage *lineage) {
    static const double ERRORS[] = {0, 0.08, 0.015, 0.002, 0.002};
    unsigned phases = MIN(lineage->phases, G_N_ELEMENTS(ERRORS) - 1);
    if (phases == 0 || phases > 2)
        return (struct loss){ERRORS[phases], g_strdup("the matrix unit's rounding"), NULL};
    return (struct loss){ERRORS[phases], g_strdup(FIDELITY_NAMES[phases - 1]),
                         "raise math_fidelity"};
}

static struct loss dst_loss(const struct lineage *lineage) {
    const double each = lineage->has_16_bit_dst ? 0.004 : 0.001;
    if (lineage->additions < 2)
        return (struct loss){
            each, g_strdup_printf("rounding in %s-bit DST", lineage->has_16_bit_dst ? "16" : "32"),
            lineage->has_16_bit_dst ? "set fp32_dest_acc_en" : NULL};
    return (struct loss){each * 2.5 * sqrt(lineage->additions),
                         g_strdup_printf("rounding %u times in 16-bit DST", lineage->additions),
                         "set fp32_dest_acc_en"};
}

static struct loss format_loss(const struct lineage *lineage) {
    double error = lineage->format == FORMAT_BFLOAT4_B   ? 0.3
                   : lineage->format == FORMAT_BFLOAT8_B ? 0.025
                   : lineage->format == FORMAT_BFLOAT16  ? 0.004
                                                         : 0;
    return (struct loss){error, g_strdup_printf("a buffer of %s", format_name(lineage->format)),
                         "use a wider format"};
}

static bool explain_by_precision(struct finding *mismatch, const struct lineage *lineage,
                                 double error) {
    struct loss losses[] = {fidelity_loss(lineage), dst_loss(lineage), format_loss(lineage)};
    const struct loss *largest = losses;
    double total = 0;
    for (const struct loss *loss = losses; loss < losses + G_N_ELEMENTS(losses); loss++) {
        total += loss->error;
        largest = loss->error > largest->error ? loss : largest;
    }
    bool explains = error <= total;
    if (explains) {
        finding_add_note(mismatch,
                         "the largest error is %.2g%% of the largest value, and the card's "
                         "arithmetic can account for %.2g%% here, mostly by %s",
                         100 * error, 100 * total, largest->cause);
        finding_set_help(mismatch, "%s%sgive the expectation a tolerance of that size",
                         largest->remedy ?: "", largest->remedy ? ", or " : "");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(losses); i++)
        g_free(losses[i].cause);
    return explains;
}

static void explain_unwritten(struct finding *mismatch, const struct lineage *lineage) {
    g_autofree char *name =
        address_name(lineage->unwritten->map, lineage->unwritten_core, lineage->unwritten_address);
    g_autofree char *role = g_strdup_printf(
        "%s goes into its tile here, from %s",
        lineage->unwritten_padding ? "padding that has no value" : "never-written data", name);
    call_site_add_place(lineage->unwritten, mismatch, role);
    finding_set_help(mismatch, "fill those bytes first, or mask them before a sum or a product");
}

static void explain_product(struct finding *mismatch, const struct lineage *lineage) {
    call_site_add_place(lineage->product, mismatch,
                        "this adds its product to an earlier result in DST");
    if (lineage->earlier && lineage->earlier != lineage->product)
        call_site_add_place(lineage->earlier, mismatch, "that result is made here");
    finding_set_help(mismatch, "unless that sum is meant, put the product into a tile that its "
                               "section has not written");
}

/* The likeliest cause comes last, as its help then stays. */
void wrong_value_explain(struct finding *mismatch, const struct lineage *lineage, double error) {
    if (explain_by_precision(mismatch, lineage, error))
        return;
    if (lineage->product)
        explain_product(mismatch, lineage);
    if (lineage->stale) {
        call_site_add_place(lineage->stale, mismatch,
                            "this pack adds to a result that had already been passed on");
        finding_set_help(mismatch,
                         "call pack_reconfig_l1_acc(0) before the first pack of each sum");
    }
    if (lineage->unwritten)
        explain_unwritten(mismatch, lineage);
}
