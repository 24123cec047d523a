#include "host/device/build.h"

struct recipe_list LIST_OF(struct image_recipe);

/* Code slots go to a program's images in order, however many RISCs run each. */
static void add_recipes(struct recipe_list *recipes, const struct program *program,
                        struct image_recipe recipe) {
    recipe.program = program;
    for (recipe.slot = 0; recipe.slot < program->kernels.count; recipe.slot++) {
        recipe.kernel = program->kernels.items[recipe.slot];
        list_add(recipes, recipe);
    }
}

/* Takes the images, which are in the order of the programs and their kernels. */
static void add_maps(struct build *build, struct program_list programs, struct tensor_list tensors,
                     struct image_list images) {
    unsigned next = 0;
    FOR_EACH (program, programs) {
        struct image_list own = {0};
        while (own.count < program->kernels.count)
            list_add(&own, images.items[next++]);
        struct launch_map *map = launch_map_new(program, tensors, own);
        map->program_index = build->maps.count;
        map->program_count = programs.count;
        list_add(&build->maps, map);
    }
}

struct build *build_new(struct program_list programs, struct tensor_list tensors,
                        struct image_recipe common, GError **error) {
    AUTO_LIST struct recipe_list recipes = {0};
    FOR_EACH (program, programs)
        add_recipes(&recipes, program, common);
    AUTO_LIST struct image_list images = {0};
    if (!images_build(recipes.items, recipes.count, &images, error))
        return NULL;
    struct build *build = g_new0(struct build, 1);
    build->recipe = common;
    add_maps(build, programs, tensors, images);
    return build;
}

bool build_isolate_risc(struct build *build, unsigned program_index, unsigned risc,
                        GError **error) {
    struct launch_map *map = build->maps.items[program_index];
    struct image_recipe recipe = build->recipe;
    recipe.program = map->program;
    recipe.kernel = map->agents[risc].kernel;
    recipe.slot = map->images.count; /* the first that is free */
    if (recipe.kernel->cores.count == 1)
        return true;
    if (!images_build(&recipe, 1, &map->images, error))
        return false;
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (i != risc && map->agents[i].kernel == recipe.kernel)
            map->agents[i].image = map->images.items[recipe.slot];
    }
    return true;
}

void build_free(struct build *build) {
    list_clear_with(&build->maps, launch_map_unref);
    g_free(build);
}
