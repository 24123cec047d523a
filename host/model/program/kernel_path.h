/*
 * --kernel-path: folders whose files take the place of a case's own.
 *
 * A file in such a folder replaces a kernel if its path there is a tail of the kernel's path:
 * mine/copy/reader.cpp or mine/reader.cpp for /src/copy/reader.cpp. The folders are searched for
 * headers too.
 */
#pragma once

#include "host/base/error.h"

/*
 * The file that replaces the kernel at `path`, which its case spells as `written`; or NULL. The
 * longest tail counts, but the first folder that has all of `written` goes before later ones.
 */
char *kernel_path_find(const GPtrArray *folders, const char *path, const char *written);

/* Fails if a folder has its own version of one of `sources`, which one case read from elsewhere. */
bool kernel_path_check_headers(const GPtrArray *folders, const GPtrArray *sources, GError **error);

/* Fails if a folder supplied none of `sources`, the kernels and headers of a whole command. */
bool kernel_path_check_used(const GPtrArray *folders, const GPtrArray *sources, GError **error);

/* The folders that supplied any of `sources`. The paths are borrowed. */
GPtrArray *kernel_path_used(const GPtrArray *folders, const GPtrArray *sources);
