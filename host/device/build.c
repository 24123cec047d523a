#include "host/device/build.h"

/* Code slots go to a program's images in order, however many RISCs run each. */
static void add_recipes(GArray *recipes, const struct program *program,
                        struct image_recipe recipe) {
    recipe.program = program;
    for (recipe.slot = 0; recipe.slot < program->kernels.count; recipe.slot++) {
        recipe.kernel = program->kernels.items[recipe.slot];
        g_array_append_val(recipes, recipe);
    }
}

/* Takes the images, which are in the order of the programs and their kernels. */
static void add_maps(struct build *build, struct program_list programs, struct tensor_list tensors,
                     GPtrArray *images) {
    g_autofree struct image **all = (struct image **)g_ptr_array_free(images, FALSE);
    unsigned next = 0;
    FOR_EACH (program, programs) {
        struct image_list own = {0};
        while (own.count < program->kernels.count)
            list_add(&own, all[next++]);
        struct launch_map *map = launch_map_new(program, tensors, own);
        map->program_index = build->maps.count;
        map->program_count = programs.count;
        list_add(&build->maps, map);
    }
}

struct build *build_new(struct program_list programs, struct tensor_list tensors,
                        struct image_recipe common, GError **error) {
    g_autoptr(GArray) recipes = g_array_new(FALSE, FALSE, sizeof common);
    FOR_EACH (program, programs)
        add_recipes(recipes, program, common);
    GPtrArray *images = images_build((struct image_recipe *)recipes->data, recipes->len, error);
    if (!images)
        return NULL;
    struct build *build = g_new0(struct build, 1);
    build->recipe = common;
    add_maps(build, programs, tensors, images);
    return build;
}

bool build_set_apart(struct build *build, unsigned program_index, unsigned risc, GError **error) {
    struct launch_map *map = build->maps.items[program_index];
    struct image_recipe recipe = build->recipe;
    recipe.program = map->program;
    recipe.kernel = map->agents[risc].kernel;
    recipe.slot = map->images.count; /* the first that is free */
    if (recipe.kernel->cores.count == 1)
        return true;
    g_autoptr(GPtrArray) copies = images_build(&recipe, 1, error);
    if (!copies)
        return false;
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (i != risc && map->agents[i].kernel == recipe.kernel)
            map->agents[i].image = copies->pdata[0];
    }
    list_add(&map->images, g_ptr_array_steal_index(copies, 0));
    return true;
}

void build_free(struct build *build) {
    list_clear_with(&build->maps, launch_map_unref);
    g_free(build);
}
