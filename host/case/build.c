#include "host/case/build.h"

#include <string.h>

/* Code slots go to a program's images in order, however many RISCs run each. */
static void add_recipes(GArray *recipes, const struct program *program,
                        struct image_recipe recipe) {
    recipe.program = program;
    for (recipe.slot = 0; recipe.slot < program->kernels->len; recipe.slot++) {
        recipe.kernel = program->kernels->pdata[recipe.slot];
        g_array_append_val(recipes, recipe);
    }
}

static void set_maps(struct build *build) {
    const GPtrArray *programs = build->test_case->programs;
    for (unsigned index = 0, next = 0; index < programs->len; index++) {
        const struct program *program = programs->pdata[index];
        g_autoptr(GPtrArray) images = g_ptr_array_new();
        while (images->len < program->kernels->len)
            g_ptr_array_add(images, build->images->pdata[next++]);
        g_ptr_array_add(build->maps, launch_map_new(build->test_case, index, images));
    }
}

struct build *build_new(const struct test_case *test_case, const cradle_options *options,
                        bool debug, GError **error) {
    const struct image_recipe common = {.chip = &test_case->chip,
                                        .cxx = options->cxx,
                                        .sanitize = test_case->sanitize,
                                        .debug = debug};
    g_autoptr(GArray) recipes = g_array_new(FALSE, FALSE, sizeof common);
    for (unsigned i = 0; i < test_case->programs->len; i++)
        add_recipes(recipes, test_case->programs->pdata[i], common);
    GPtrArray *images = images_build((struct image_recipe *)recipes->data, recipes->len, error);
    if (!images)
        return NULL;
    struct build *build = g_new(struct build, 1);
    *build = (struct build){
        test_case, images, g_ptr_array_new_with_free_func((GDestroyNotify)launch_map_free), common};
    set_maps(build);
    return build;
}

bool build_set_apart(struct build *build, unsigned program_index, unsigned risc, GError **error) {
    struct launch_map *map = build->maps->pdata[program_index];
    struct image_recipe recipe = build->recipe;
    recipe.program = map->program;
    recipe.kernel = map->agents[risc].kernel;
    recipe.slot = map->program->kernels->len; /* the first that is free */
    if (recipe.kernel->cores.count == 1)
        return true;
    GPtrArray *copies = images_build(&recipe, 1, error);
    if (!copies)
        return false;
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (i != risc && map->agents[i].kernel == recipe.kernel)
            map->agents[i].image = copies->pdata[0];
    }
    g_ptr_array_extend_and_steal(build->images, copies);
    return true;
}

void build_free(struct build *build) {
    g_ptr_array_unref(build->maps);
    g_ptr_array_unref(build->images);
    g_free(build);
}

char *build_warnings(const struct build *build) {
    GString *text = g_string_new("");
    for (unsigned i = 0; i < build->images->len; i++) {
        const struct image *image = build->images->pdata[i];
        if (!strstr(text->str, image->warnings))
            g_string_append(text, image->warnings);
    }
    return g_string_free(text, text->len == 0);
}
