#include "host/image/image_build.h"

#include <unistd.h>

#include "abi/memory_map.h"
#include "host/base/files.h"
#include "host/base/parallel.h"
#include "host/image/compiler.h"
#include "host/image/diagnose.h"
#include "host/image/inputs.h"
#include "host/image/link.h"
#include "host/image/reader.h"
#include "host/image/stack_bound.h"
#include "host/image/statics.h"

static bool place_data(struct image *image, const struct image_recipe *recipe, GError **error) {
    uint32_t top = CRADLE_LOCAL_RAM_BASE + image_local_ram_bytes(recipe);
    struct segment *data = &image->data;
    if (data->address == 0)
        data->address = top;
    if (data->address < CRADLE_LOCAL_RAM_BASE) {
        g_autofree char *largest = image_reader_largest_object(image);
        return fail_input(error,
                          "%s: error: its globals and constants take %u bytes, but a %s of the "
                          "%s has %u bytes of local RAM for them and its stack%s",
                          recipe->kernel->path, top - data->address,
                          risc_is_trisc(recipe->kernel->risc) ? "TRISC" : "RISC",
                          recipe->chip->board->name, image_local_ram_bytes(recipe), largest);
    }
    if (data->size > top - data->address)
        return fail_input(error, "%s: error: it puts data in a section that Cradle does not place",
                          recipe->kernel->path);
    data->size = top - data->address;
    return true;
}

/* Other programs can open an image that the cache could not keep, for as long as it lives. */
static bool ensure_path(struct image *image, struct build_output *elf, GError **error) {
    image->path = g_steal_pointer(&elf->path);
    if (image->path)
        return true;
    image->reader->memory_file = memory_file_new(image->elf, error);
    image->path = g_strdup_printf("/proc/%d/fd/%d", getpid(), image->reader->memory_file);
    return image->reader->memory_file >= 0;
}

static struct image *build_as_given(const struct build_context *build,
                                    const struct image_recipe *recipe, GError **error) {
    g_auto(BuildOutput) object = {0};
    g_auto(BuildOutput) elf = {0};
    if (!compiler_build_kernel(build, recipe, &object, error) ||
        !link_kernel(build, recipe, object.bytes, &elf, error))
        return NULL;
    g_autoptr(Image) image = image_reader_open(elf.bytes, recipe->kernel->path, error);
    if (!image || !place_data(image, recipe, error) || !ensure_path(image, &elf, error))
        return NULL;
    image->warnings = g_strconcat(object.messages, elf.messages, NULL);
    image->for_the_card = !recipe->debug && recipe->kernel->risc != RISC_STAND_IN;
    image->compiler = g_intern_string(build->toolchain->version);
    image->reader->library_folders = toolchain_library_headers(build->toolchain);
    image->sources = inputs_of_user(object.rule, image->reader->library_folders);
    return statics_check(image, recipe->kernel, error) ? g_steal_pointer(&image) : NULL;
}

static struct image *build_if_it_fits(const struct build_context *build,
                                      const struct image_recipe *recipe) {
    g_autoptr(Image) image = build_as_given(build, recipe, NULL);
    return image && image_stack_bound_fits(image) ? g_steal_pointer(&image) : NULL;
}

/*
 * Only with no optimisation can gdb show every variable. But less of it takes more stack, and keeps
 * code and tables that are dead, so it must never be the reason why a kernel fails.
 */
struct image *image_build(const struct build_context *build, const struct image_recipe *recipe,
                          GError **error) {
    struct image_recipe plainest = *recipe, optimized = *recipe;
    plainest.unoptimized = true;
    optimized.debug = false;
    if (!recipe->debug)
        return build_as_given(build, recipe, error);
    return build_if_it_fits(build, &plainest)
               ?: build_if_it_fits(build, recipe)
               ?: build_if_it_fits(build, &optimized)
               ?: build_as_given(build, recipe, NULL)
               ?: build_as_given(build, &optimized, error);
}

struct build_job {
    const struct image_recipe *recipe;
    struct cache *cache;
    struct toolchain *toolchain;
    struct image *image;
    GError *error;
};

static void run_job(size_t index, void *jobs) {
    struct build_job *job = (struct build_job *)jobs + index;
    if (job->toolchain)
        job->image = image_build(&(struct build_context){job->cache, job->toolchain}, job->recipe,
                                 &job->error);
}

bool images_build(const struct image_recipe *recipes, size_t count, struct image_list *images,
                  GError **error) {
    g_autoptr(Cache) cache = cache_open(error);
    if (!cache)
        return false;
    g_autoptr(FileMemo) files = file_memo_new();
    g_autoptr(StepMemo) steps = cache->steps = step_memo_new();
    cache->files = count > 0 && recipes[0].memo ? recipes[0].memo : files;
    file_memo_expire(cache->files);
    g_autoptr(GPtrArray) toolchains =
        g_ptr_array_new_with_free_func((GDestroyNotify)toolchain_free);
    g_autofree struct build_job *jobs = g_new0(struct build_job, count);
    for (size_t i = 0; i < count; i++) {
        jobs[i] = (struct build_job){.recipe = &recipes[i], .cache = cache};
        if (i > 0 && recipes[i].cxx == recipes[i - 1].cxx)
            jobs[i].toolchain = jobs[i - 1].toolchain;
        else if ((jobs[i].toolchain = toolchain_find(cache, recipes[i].cxx, &jobs[i].error)))
            g_ptr_array_add(toolchains, jobs[i].toolchain);
    }
    parallel_run(&(struct parallel_job){count, g_get_num_processors(), run_job, .context = jobs});
    size_t first_failed = 0;
    while (first_failed < count && jobs[first_failed].image)
        first_failed++;
    bool all_built = first_failed == count;
    if (!all_built) {
        diagnose_explain(recipes[first_failed].kernel->path, jobs[first_failed].error);
        g_propagate_error(error, g_steal_pointer(&jobs[first_failed].error));
    }
    for (size_t i = 0; i < count; i++) {
        if (all_built)
            list_add(images, jobs[i].image);
        else
            g_clear_pointer(&jobs[i].image, image_free);
        g_clear_error(&jobs[i].error);
    }
    return all_built;
}
