#include "host/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/base/files.h"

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

/*
 * Some file systems, such as NFS, have no files without names. There the temporary file is in
 * memory.
 */
static FILE *open_temp(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0 || (access(path, W_OK) != 0 && errno != ENOENT))
        return NULL;
    int temp = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (temp < 0 && errno == EOPNOTSUPP)
        temp = memfd_create("output", MFD_CLOEXEC);
    return temp < 0 ? NULL : fdopen(temp, "wb");
}

bool output_is_in_place(const char *path) {
    g_autofree char *end = follow_links(path);
    return is_stream(end);
}

struct output *output_open(const char *path, GError **error) {
    g_autoptr(Output) output = g_new0(struct output, 1);
    output->path = follow_links(path);
    output->in_place = is_stream(output->path);
    output->stream = output->in_place ? fopen(path, "abe") : open_temp(output->path);
    if (!output->stream) {
        fail_at(error, (struct origin){path, 0}, "cannot write it: %s", g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&output);
}

static bool name_temp(int temp, const char *name) {
    g_autofree char *unnamed = g_strdup_printf("/proc/self/fd/%d", temp);
    if (linkat(AT_FDCWD, unnamed, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0)
        return true;
    int copy = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (copy < 0)
        return false;
    bool copied = file_copy_sparse(temp, copy);
    return close(copy) == 0 && copied;
}

static bool keep_mode(const char *name, const char *replaced) {
    struct stat status;
    return stat(replaced, &status) != 0 || chmod(name, status.st_mode & ACCESSPERMS) == 0;
}

/* linkat() replaces nothing, so the temporary file takes a name of its own first. */
static bool replace_with_temp(const char *path, int temp) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_strdup_printf("%s/" OUTPUT_TEMP_PREFIX "%d-%" G_GINT64_FORMAT, folder,
                                            gettid(), g_get_real_time());
    if (name_temp(temp, name) && keep_mode(name, path) && rename(name, path) == 0)
        return true;
    int cause = errno;
    unlink(name);
    errno = cause;
    return false;
}

bool output_commit(struct output *output, GError **error) {
    return (fflush(output->stream) == 0 && !ferror(output->stream) &&
            (output->in_place || replace_with_temp(output->path, fileno(output->stream)))) ||
           fail_errno(error, "%s: cannot write it", output->path);
}

void output_free(struct output *output) {
    if (output->stream)
        fclose(output->stream);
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
