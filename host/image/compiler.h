/* Compiles the parts of an image: the flags, the include path and the command for each. */
#pragma once

#include "host/image/image.h"
#include "host/image/step.h"

bool compiler_build_kernel(const struct build_context *build, const struct image_recipe *recipe,
                           struct build_output *object, GError **error);

/* A source of hal/runtime, or the linker script. Neither depends on the case. */
bool compiler_build_runtime(const struct build_context *build, const char *path,
                            struct build_output *object, GError **error);
bool compiler_build_script(const struct build_context *build, struct build_output *script,
                           GError **error);

/* A command with which clangd sees the kernel as the compiler does. */
GPtrArray *compiler_editor_command(const struct toolchain *toolchain,
                                   const struct image_recipe *recipe);
