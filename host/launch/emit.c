#include "host/launch/emit.h"

#include <string.h>

#include "abi/launch.h"
#include "host/base/output.h"
#include "host/launch/launch.h"
#include "qemu/qemu.h"

#define RAM_FILE "ram.img"
#define SCRIPT_FILE "qemu.sh"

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

/* The path of each struct image. */
static GHashTable *image_paths(const char *folder, const struct launch_map *map) {
    GHashTable *paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < map->risc_count; i++) {
        const struct agent *risc = &map->agents[i];
        if (!g_hash_table_contains(paths, risc->image))
            g_hash_table_insert(paths, (void *)risc->image,
                                g_build_filename(folder, image_name(risc->kernel, names), NULL));
    }
    return paths;
}

static bool emit_images(const char *folder, const struct launch_map *map, GError **error) {
    g_autoptr(GHashTable) paths = image_paths(folder, map);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, paths);
    for (void *image, *path; g_hash_table_iter_next(&iterator, &image, &path);) {
        gsize size = 0;
        const void *bytes = g_bytes_get_data(((struct image *)image)->elf, &size);
        if (!output_write(path, bytes, size, error))
            return false;
    }
    return true;
}

static bool emit_command(const char *folder, const struct guest *guest, GError **error) {
    const struct launch *table = guest_at(guest, CRADLE_ARENA_BASE);
    g_autoptr(GPtrArray) command =
        qemu_command(&(struct qemu_machine){.harts = table->machine_harts, .ram_path = RAM_FILE});
    g_autoptr(GString) script = g_string_new("# Repeats the launch: sh qemu.sh [QEMU's flags]\n"
                                             "cd \"$(dirname \"$0\")\" || exit\nexec");
    for (char **word = (char **)command->pdata; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(script, "%s%s", **word == '-' ? " \\\n    " : " ", quoted);
    }
    g_string_append(script, " \\\n    \"$@\" 4>events.bin 5>dumps.bin\n");
    g_autofree char *path = g_build_filename(folder, SCRIPT_FILE, NULL);
    return output_write(path, script->str, script->len, error);
}

static char *own_folder(const char *folder, const struct launch_map *map) {
    return map->program_count > 1 ? g_strdup_printf("%s/program%u", folder, map->program_index)
                                  : g_strdup(folder);
}

GPtrArray *emit_paths(const char *folder, const struct launch_map *map) {
    g_autofree char *own = own_folder(folder, map);
    g_autoptr(GHashTable) images = image_paths(own, map);
    g_autoptr(GList) image_list = g_hash_table_get_values(images);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_build_filename(own, RAM_FILE, NULL));
    g_ptr_array_add(paths, g_build_filename(own, SCRIPT_FILE, NULL));
    for (const GList *path = image_list; path; path = path->next)
        g_ptr_array_add(paths, g_strdup(path->data));
    return paths;
}

bool emit_launch(const char *folder, const struct guest *guest, const struct launch_map *map,
                 GError **error) {
    g_autofree char *own = own_folder(folder, map);
    g_autofree char *ram = g_build_filename(own, RAM_FILE, NULL);
    return emit_images(own, map, error) && emit_command(own, guest, error) &&
           guest_save(guest, ram, error);
}
