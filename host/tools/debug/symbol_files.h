/* The files from which gdb reads the images' symbols. They live in this process's memory. */
#pragma once

#include "host/launch/map.h"

struct symbol_file {
    const struct image *image;
    int file;
    char *path;
};

/* A struct symbol_file for each image of the launch map, that of the `chosen` RISC first. */
GPtrArray *symbol_files_new(const struct launch_map *map, unsigned chosen, bool show_hal,
                            GError **error);
