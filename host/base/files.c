#include "host/base/files.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file that holds this code: the shared library, or else the program. */
static char *own_file(void) {
    static const char anchor;
    Dl_info info;
    struct link_map *map = NULL;
    dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP);
    return realpath(map && *map->l_name ? map->l_name : "/proc/self/exe", NULL);
}

char *relative_path(const char *path, const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    g_auto(GStrv) to = g_strsplit(absolute + 1, "/", -1);
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    unsigned shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0 && to[shared + 1])
        shared++;

    g_autofree char *rest = g_strjoinv("/", to + shared);
    GString *relative = g_string_new(rest);
    for (unsigned i = shared; from[i]; i++)
        g_string_prepend(relative, "../");
    return g_string_free(relative, false);
}

char *share_path(const char *name) {
    g_autofree char *file = own_file();
    g_autofree char *folder = g_path_get_dirname(file ? file : ".");
    g_autofree char *prefix = g_path_get_dirname(folder);
    return g_build_filename(prefix, "share", "cradle", name, NULL);
}

static bool names_open_file(const char *path) {
    return g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/");
}

/* Renaming would replace a link, and leave the file behind it stale. */
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 40 };
    char *end = g_strdup(path);
    for (unsigned i = 0; i < MOST_LINKS && !names_open_file(end); i++) {
        g_autofree char *target = g_file_read_link(end, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(end);
        g_free(end);
        end =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return end;
}

/* Devices, pipes and files that are open already, such as /dev/stdout, are written in place. */
static bool is_stream(const char *path) {
    struct stat status;
    return names_open_file(path) || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static FILE *open_draft(struct output *output) {
    g_autofree char *folder = g_path_get_dirname(output->path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return NULL;
    g_autofree char *draft = g_build_filename(folder, DRAFT_PREFIX "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    output->draft = g_steal_pointer(&draft);
    return fdopen(descriptor, "wb");
}

struct output *output_open(const char *path, GError **error) {
    g_autoptr(Output) output = g_new0(struct output, 1);
    output->path = follow_links(path);
    output->stream = is_stream(output->path) ? fopen(path, "abe") : open_draft(output);
    if (!output->stream) {
        fail_input(error, "%s: cannot write it: %s", path, g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&output);
}

bool output_commit(struct output *output, GError **error) {
    FILE *stream = g_steal_pointer(&output->stream);
    bool whole = !ferror(stream);
    whole = fclose(stream) == 0 && whole;
    if (!whole || (output->draft && rename(output->draft, output->path) != 0))
        return fail_errno(error, "%s: cannot write it", output->path);
    g_clear_pointer(&output->draft, g_free);
    return true;
}

void output_free(struct output *output) {
    if (output->stream)
        fclose(output->stream);
    if (output->draft)
        unlink(output->draft);
    g_free(output->draft);
    g_free(output->path);
    g_free(output);
}

bool output_write(const char *path, const void *bytes, size_t size, GError **error) {
    g_autoptr(Output) output = output_open(path, error);
    if (!output)
        return false;
    fwrite(bytes, 1, size, output->stream);
    return output_commit(output, error);
}
