#include "host/tools/scaffold/scaffold.h"

#include <errno.h>
#include <unistd.h>

#include "host/base/parallel.h"
#include "host/image/strlist.h"
#include "host/tools/compile/scan.h"
#include "host/tools/scaffold/draft.h"

static void draft_kernel_free(struct draft_kernel *kernel) {
    list_clear_with(&kernel->arguments, g_free);
    list_clear_with(&kernel->buffers, g_free);
    smoke_verdict_free(kernel->verdict);
    g_free(kernel->text);
    g_free(kernel->problem);
    g_free(kernel);
}

static bool add_kernel(struct draft *draft, const char *path, GError **error) {
    g_autofree char *source = draft_relative_path(draft->folder, path);
    if (!g_utf8_validate(source, -1, NULL))
        return fail_input(error, "%s: a case cannot name a path that is not UTF-8", path);
    if (access(path, R_OK) != 0)
        return fail_at(error, (struct origin){path, 0}, "cannot read it: %s", g_strerror(errno));
    struct draft_kernel *kernel = g_new0(struct draft_kernel, 1);
    list_add(&draft->kernels, kernel);
    kernel->source = g_intern_string(source);
    kernel->verdict = g_new0(struct smoke_verdict, 1);
    kernel->verdict->path = g_strdup(path);
    kernel->text = scan_read_with_headers(path, error);
    return kernel->text &&
           (g_regex_match_simple("kernel_main|TT_KERNEL|#\\s*include|" SCAN_OLD_MAIN, kernel->text,
                                 G_REGEX_RAW, 0) ||
            fail_input(error, "%s: this is no kernel's source: it has no kernel_main", path));
}

static void compile_kernel(size_t index, void *context) {
    const struct draft *draft = context;
    smoke_test(draft->smoke, draft->kernels.items[index]->verdict);
}

/* Below 0 for a reader and above for a writer: by its name, or else by its transfers so far. */
static int pipeline_stage(const struct draft_kernel *kernel) {
    g_autofree char *name = g_path_get_basename(kernel->source);
    return strstr(name, "writer")   ? 2
           : strstr(name, "reader") ? -2
                                    : kernel->writes - kernel->reads;
}

static int by_role(const void *one, const void *other) {
    static const int PLACES[] = {[ROLE_READER] = 0, [ROLE_COMPUTE] = 1, [ROLE_WRITER] = 2};
    return PLACES[(*(struct draft_kernel *const *)one)->role] -
           PLACES[(*(struct draft_kernel *const *)other)->role];
}

/* Of two kernels that move data, the first reads unless their stages say otherwise. */
static bool choose_roles(struct draft *draft, GError **error) {
    AUTO_LIST struct LIST_OF(struct draft_kernel *) data_movement = {0};
    FOR_EACH (kernel, draft->kernels) {
        kernel->role = risc_is_trisc(kernel->verdict->riscs.first) ? ROLE_COMPUTE
                       : pipeline_stage(kernel) > 0                ? ROLE_WRITER
                                                                   : ROLE_READER;
        if (kernel->role != ROLE_COMPUTE)
            list_add(&data_movement, kernel);
    }
    if (data_movement.count > 2 || draft->kernels.count - data_movement.count > 1)
        return fail_input(error,
                          "a core runs at most two kernels that move data and one that computes, "
                          "but these are %u and %u",
                          data_movement.count, draft->kernels.count - data_movement.count);
    if (data_movement.count == 2) {
        bool swapped =
            pipeline_stage(data_movement.items[0]) > pipeline_stage(data_movement.items[1]);
        data_movement.items[swapped]->role = ROLE_READER;
        data_movement.items[!swapped]->role = ROLE_WRITER;
    }
    list_sort(&draft->kernels, by_role);
    return true;
}

static bool build_and_survey(struct draft *draft, struct draft_kernel *kernel, GError **error) {
    struct image_list images = {0};
    if (!draft_build(draft, kernel, &images, error))
        return false;
    FOR_EACH (buffer, kernel->buffers) /* its index may have been another's until now */
        buffer->pushed = buffer->waited_for = false;
    FOR_EACH (image, images)
        survey_image(draft, kernel, image);
    list_clear_with(&images, image_free);
    return true;
}

/*
 * What a survey adds can change what is compiled, as a buffer's format does. So this ends only with
 * a round that left the text as it was built.
 */
static char *complete(struct draft *draft, GError **error) {
    g_autofree char *text = NULL;
    for (bool changed = true; changed;) {
        FOR_EACH (kernel, draft->kernels) {
            if (!build_and_survey(draft, kernel, error))
                return NULL;
        }
        if (!choose_roles(draft, error))
            return NULL;
        draft_join_buffers(draft);
        draft->has_every_buffer = false;
        g_autofree char *before = g_steal_pointer(&text);
        text = draft_write(draft, NULL);
        changed = g_strcmp0(before, text) != 0;
    }
    return g_steal_pointer(&text);
}

static char *write_draft(struct draft *draft, const GPtrArray *paths, GError **error) {
    for (unsigned i = 0; i < paths->len; i++) {
        if (!add_kernel(draft, paths->pdata[i], error))
            return NULL;
    }
    parallel_run(&(struct parallel_job){paths->len, g_get_num_processors(), compile_kernel,
                                        .context = draft});
    if (!choose_roles(draft, error))
        return NULL;
    FOR_EACH (kernel, draft->kernels)
        survey_names(draft, kernel);
    return complete(draft, error);
}

char *scaffold_case(const GPtrArray *kernel_paths, const char *folder,
                    const cradle_options *options, char **problem, GError **error) {
    g_autoptr(GPtrArray) no_named_args = strlist_new();
    struct smoke smoke = {options, .named_args = no_named_args};
    struct draft draft = {folder, &smoke, .has_every_buffer = true};
    char *text = smoke_open(&smoke, error) ? write_draft(&draft, kernel_paths, error) : NULL;
    FOR_EACH (kernel, draft.kernels) {
        if (kernel->problem && !*problem)
            *problem = g_strdup_printf("%s: %s", kernel->verdict->path, kernel->problem);
    }
    list_clear_with(&draft.kernels, draft_kernel_free);
    list_clear_with(&draft.tensors, g_free);
    smoke_close(&smoke);
    return text;
}
