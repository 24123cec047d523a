#include "host/run/production.h"

#include <string.h>

#include "abi/memory_map.h"

/* The last slot is left for a debugger, which needs one more copy of an image. */
enum { MOST_KERNELS = CRADLE_CODE_SLOTS - 1 };

static bool add_recipes(GArray *recipes, const struct test_case *test_case,
                        const struct program *program, struct image_recipe recipe, GError **error) {
    if (program->kernels->len == 0 || program->kernels->len > MOST_KERNELS)
        return fail_at(error, (struct origin){test_case->path, 0},
                       "a program needs from 1 to %d kernels, but one has %u", MOST_KERNELS,
                       program->kernels->len);
    recipe.program = program;
    for (recipe.slot = 0; recipe.slot < program->kernels->len; recipe.slot++) {
        recipe.kernel = program->kernels->pdata[recipe.slot];
        g_array_append_val(recipes, recipe);
    }
    return true;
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
    for (unsigned i = 0; i < test_case->programs->len; i++) {
        if (!add_recipes(recipes, test_case, test_case->programs->pdata[i], common, error))
            return NULL;
    }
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
    recipe.slot = MOST_KERNELS;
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
