#include "host/tools/debug/symbol_files.h"

#include <unistd.h>

#include "host/base/process.h"
#include "host/tools/debug/hide_inlines.h"

static void symbol_file_free(void *data) {
    struct symbol_file *symbols = data;
    close(symbols->file);
    g_free(symbols->path);
    g_free(symbols);
}

static gboolean is_of_image(const void *symbols, const void *image) {
    return ((const struct symbol_file *)symbols)->image == image;
}

static bool add(GPtrArray *files, const struct image *image, bool show_hal, GError **error) {
    if (g_ptr_array_find_with_equal_func(files, image, is_of_image, NULL))
        return true;
    g_autoptr(GBytes) elf = show_hal ? g_bytes_ref(image->elf) : hide_inlines(image);
    int file = memory_file_new(elf, error);
    if (file < 0)
        return false;
    struct symbol_file *symbols = g_new(struct symbol_file, 1);
    *symbols = (struct symbol_file){image, file, g_strdup_printf("/proc/%d/fd/%d", getpid(), file)};
    g_ptr_array_add(files, symbols);
    return true;
}

GPtrArray *symbol_files_new(const struct launch_map *map, unsigned chosen, bool show_hal,
                            GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(symbol_file_free);
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (!add(files, map->agents[(chosen + i) % map->risc_count].image, show_hal, error))
            return NULL;
    }
    return g_steal_pointer(&files);
}
