#include "host/launch/emit.h"

#include <string.h>

#include "abi/launch.h"
#include "host/base/files.h"
#include "qemu/qemu.h"

#define RAM_FILE "ram.img"

/* "reader.ncrisc.elf"; kernels that would share a name are numbered. */
static char *image_name(const struct kernel *kernel, GHashTable *taken) {
    g_autofree char *stem = g_path_get_basename(kernel->path);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    char *name = g_strdup_printf("%s.%s.elf", stem, risc_name(kernel->risc));
    for (unsigned n = 2; g_hash_table_contains(taken, name); n++) {
        g_free(name);
        name = g_strdup_printf("%s.%s.%u.elf", stem, risc_name(kernel->risc), n);
    }
    g_hash_table_add(taken, name);
    return name;
}

static bool emit_images(const char *folder, const struct scene *scene, GError **error) {
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < scene->risc_count; i++) {
        const struct agent *risc = &scene->agents[i];
        if (!g_hash_table_add(written, (void *)risc->image))
            continue;
        g_autofree char *path = g_build_filename(folder, image_name(risc->kernel, names), NULL);
        gsize size = 0;
        const void *bytes = g_bytes_get_data(risc->image->elf, &size);
        if (!output_write(path, bytes, size, error))
            return false;
    }
    return true;
}

static bool emit_command(const char *folder, const struct scene *scene, GError **error) {
    g_autoptr(GPtrArray) command = qemu_command(
        &(struct qemu_machine){.harts = FIRST_RISC_HART + scene->risc_count, .ram_path = RAM_FILE});
    g_autoptr(GString) script = g_string_new("# Repeats the launch: sh qemu.sh [QEMU's flags]\n"
                                             "cd \"$(dirname \"$0\")\" || exit\nexec");
    for (char **word = (char **)command->pdata; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(script, "%s%s", **word == '-' ? " \\\n    " : " ", quoted);
    }
    g_string_append(script, " \\\n    \"$@\" 4>events.bin 5>dumps.bin\n");
    g_autofree char *path = g_build_filename(folder, "qemu.sh", NULL);
    return output_write(path, script->str, script->len, error);
}

bool emit_launch(const char *folder, const struct guest *guest, const struct scene *scene,
                 GError **error) {
    g_autofree char *own = scene->test_case->programs->len > 1
                               ? g_strdup_printf("%s/program%u", folder, scene->program_index)
                               : g_strdup(folder);
    g_autofree char *ram = g_build_filename(own, RAM_FILE, NULL);
    return emit_images(own, scene, error) && emit_command(own, scene, error) &&
           guest_save(guest, ram, error);
}
