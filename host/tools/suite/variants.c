/* Replacing each case by its variants: one for each combination of the values of --set. */
#include "host/case/case.h"
#include "host/tools/suite/suite.h"

enum { MOST_VARIANTS = 10000 };

struct expansion {
    struct override_list given;
    const struct suite_case *original;
    GPtrArray *names;            /* those given that the original has, each once */
    struct override_list chosen; /* a value for each of the first few names */
    struct suite_case_list variants;
};

static void add_variant(struct expansion *expansion) {
    g_autofree char *text = overrides_text(expansion->chosen);
    g_autofree char *variant = text ? g_strdup_printf("[%s]", text) : g_strdup("");
    struct suite_case *item = suite_case_new(expansion->original->path,
                                             g_strconcat(expansion->original->name, variant, NULL));
    item->variant = g_intern_string(variant);
    list_extend(&item->overrides, expansion->chosen.items, expansion->chosen.count);
    if (text)
        g_ptr_array_add(item->set_flags, g_steal_pointer(&text));
    list_add(&expansion->variants, item);
}

/* The last name varies fastest. It stops once there are too many. */
static void add_product(struct expansion *expansion) {
    unsigned depth = expansion->chosen.count;
    if (depth == expansion->names->len) {
        add_variant(expansion);
        return;
    }
    FOR_EACH (override, expansion->given) {
        if (override.name != expansion->names->pdata[depth] ||
            expansion->variants.count > MOST_VARIANTS)
            continue;
        list_add(&expansion->chosen, override);
        add_product(expansion);
        list_remove(&expansion->chosen, depth);
    }
}

static void add_variants(struct expansion *expansion, const struct suite_case *original,
                         GPtrArray *constants) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (override, expansion->given) {
        if (constants && g_ptr_array_find(constants, override.name, NULL) &&
            !g_ptr_array_find(names, override.name, NULL))
            g_ptr_array_add(names, (char *) override.name);
    }
    expansion->original = original;
    expansion->names = names;
    add_product(expansion);
}

/* A case that cannot be read may be the one with the name. It fails the suite by itself. */
static bool expand_all(struct expansion *expansion, struct suite_case_list cases, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    bool all_read = true;
    FOR_EACH (item, cases) {
        if (g_file_test(item->path, G_FILE_TEST_EXISTS) &&
            !g_file_test(item->path, G_FILE_TEST_IS_REGULAR))
            return fail_at(error, (struct origin){item->path, 0},
                           "--set reads a case more than once, so it must be a regular file");
        g_autoptr(GPtrArray) constants = case_constant_names(item->path);
        all_read &= constants != NULL;
        if (constants)
            g_ptr_array_extend(known, constants, NULL, NULL);
        add_variants(expansion, item, constants);
    }
    if (expansion->variants.count > MOST_VARIANTS)
        return fail_input(error, "--set makes more than %d variants", MOST_VARIANTS);
    return !all_read || overrides_check_names(expansion->given, known, "no case has", error);
}

bool suite_make_variants(struct suite *suite, const GPtrArray *set_flags, GError **error) {
    if (set_flags->len == 0)
        return true;
    struct expansion expansion = {0};
    bool made = overrides_parse(set_flags, &expansion.given, error) &&
                expand_all(&expansion, suite->cases, error);
    list_clear_with(made ? &suite->cases : &expansion.variants, suite_case_free);
    if (made)
        suite->cases = expansion.variants;
    list_clear(&expansion.given);
    list_clear(&expansion.chosen);
    return made;
}
