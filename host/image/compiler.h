/* The compiler's part in an image: its flags, its search path, and each thing that it compiles. */
#pragma once

#include "host/image/image.h"
#include "host/image/step.h"

bool compile_kernel(const struct build_context *build, const struct image_recipe *recipe,
                    struct product *object, GError **error);

/* A source of hal/runtime, or the linker script. Neither depends on the case. */
bool compile_runtime(const struct build_context *build, const char *path, struct product *object,
                     GError **error);
bool compile_script(const struct build_context *build, struct product *script, GError **error);

/* A command with which clangd sees the kernel as the compiler does. */
GPtrArray *editor_command(const struct toolchain *toolchain, const struct image_recipe *recipe);
