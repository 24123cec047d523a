/* The files from which gdb reads the images' symbols. They live in this process's memory. */
#pragma once

#include "host/base/list.h"
#include "host/launch/map.h"

struct symbol_file {
    const struct image *image;
    int file;
    char *path;
};

struct symbol_file_list LIST_OF(struct symbol_file);

/* Adds one for each image of the launch map, that of the `chosen` RISC first. */
bool symbol_files_open(struct symbol_file_list *files, const struct launch_map *map,
                       unsigned chosen, bool show_hal, GError **error);
void symbol_files_close(struct symbol_file_list *files);
