#include "host/case/build.h"

#include <string.h>

#include "abi/memory_map.h"

/* Each kernel has a RISC at least, and so a slot. A debugger needs one more copy of an image. */
enum { SPARE_SLOT = CRADLE_CODE_SLOTS - 1 };
_Static_assert((int)SPARE_SLOT >= MAX_RISCS, "a slot for each kernel");

static void add_recipes(GArray *recipes, const struct program *program,
                        struct image_recipe recipe) {
    recipe.program = program;
    for (recipe.slot = 0; recipe.slot < program->kernels->len; recipe.slot++) {
        recipe.kernel = program->kernels->pdata[recipe.slot];
        g_array_append_val(recipes, recipe);
    }
}

static void set_scenes(struct production *production) {
    const GPtrArray *programs = production->test_case->programs;
    for (unsigned index = 0, next = 0; index < programs->len; index++) {
        const struct program *program = programs->pdata[index];
        g_autoptr(GPtrArray) images = g_ptr_array_new();
        while (images->len < program->kernels->len)
            g_ptr_array_add(images, production->images->pdata[next++]);
        g_ptr_array_add(production->scenes, scene_new(production->test_case, index, images));
    }
}

struct production *production_new(const struct test_case *test_case, const cradle_options *options,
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
    struct production *production = g_new(struct production, 1);
    *production = (struct production){
        test_case, images, g_ptr_array_new_with_free_func((GDestroyNotify)scene_free), common};
    set_scenes(production);
    return production;
}

bool production_set_apart(struct production *production, unsigned program_index, unsigned risc,
                          GError **error) {
    struct scene *scene = production->scenes->pdata[program_index];
    struct image_recipe recipe = production->recipe;
    recipe.program = scene->program;
    recipe.kernel = scene->agents[risc].kernel;
    recipe.slot = SPARE_SLOT;
    if (recipe.kernel->cores.count == 1)
        return true;
    GPtrArray *copies = images_build(&recipe, 1, error);
    if (!copies)
        return false;
    for (unsigned i = 0; i < scene->risc_count; i++) {
        if (i != risc && scene->agents[i].kernel == recipe.kernel)
            scene->agents[i].image = copies->pdata[0];
    }
    g_ptr_array_extend_and_steal(production->images, copies);
    return true;
}

void production_free(struct production *production) {
    g_ptr_array_unref(production->scenes);
    g_ptr_array_unref(production->images);
    g_free(production);
}

char *production_warnings(const struct production *production) {
    GString *text = g_string_new("");
    for (unsigned i = 0; i < production->images->len; i++) {
        const struct image *image = production->images->pdata[i];
        if (!strstr(text->str, image->warnings))
            g_string_append(text, image->warnings);
    }
    return g_string_free(text, text->len == 0);
}
