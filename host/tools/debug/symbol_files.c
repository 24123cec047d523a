#include "host/tools/debug/symbol_files.h"

#include <unistd.h>

#include "host/base/process.h"
#include "host/tools/debug/hide_inlines.h"

static bool add(struct symbol_file_list *files, const struct image *image, bool show_hal,
                GError **error) {
    FOR_EACH (symbols, *files) {
        if (symbols.image == image)
            return true;
    }
    g_autoptr(GBytes) elf = show_hal ? g_bytes_ref(image->elf) : hide_inlines(image);
    int file = memory_file_new(elf, error);
    if (file < 0)
        return false;
    char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), file);
    list_add(files, (struct symbol_file){image, file, path});
    return true;
}

bool symbol_files_open(struct symbol_file_list *files, const struct launch_map *map,
                       unsigned chosen, bool show_hal, GError **error) {
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (!add(files, map->agents[(chosen + i) % map->risc_count].image, show_hal, error))
            return false;
    }
    return true;
}

void symbol_files_close(struct symbol_file_list *files) {
    FOR_EACH (symbols, *files) {
        close(symbols.file);
        g_free(symbols.path);
    }
    list_clear(files);
}
