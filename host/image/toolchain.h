/* The cross compiler, with its linker, its libraries and the C++ headers that suit it. */
#pragma once

#include "host/base/process.h"
#include "host/image/cache.h"

#define DEFAULT_CXX "riscv64-unknown-elf-g++"

struct toolchain {
    char *cxx;
    char *linker;
    char *version;          /* "12.2.0" */
    char **header_flags;    /* that make the standard headers work */
    char **header_folders;  /* where those lie */
    char **library_folders; /* for rv32im */
    struct digest identity; /* changes when any of it is upgraded */
};

/* `cxx` may be NULL. What the compiler says of itself is cached, so it is asked only once. */
struct toolchain *toolchain_find(struct cache *cache, const char *cxx, GError **error);
void toolchain_free(struct toolchain *toolchain);

/* The folders of the HAL's headers and the standard library's. */
GPtrArray *toolchain_library_headers(const struct toolchain *toolchain);

typedef struct toolchain Toolchain;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Toolchain, toolchain_free)

/* Runs one of its programs, in English and without variables such as CPATH. */
bool toolchain_run(const char *const *argv, const int *files, size_t file_count,
                   struct tool_result *result, GError **error);
