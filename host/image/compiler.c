#include "host/image/compiler.h"

#include "host/base/files.h"
#include "host/image/dialect.h"
#include "host/image/macros.h"
#include "host/image/sfpu_level.h"
#include "host/image/unbound.h"
#include "host/image/unmodelled.h"
#include "host/image/wide_text.h"
#include "host/model/program/kernel_source.h"

/* Upstream's, as far as stock GCC has them. Its C++17 has parts of C++20 added. */
static const char *const LANGUAGE_FLAGS[] = {
    "-std=c++20", "-ffast-math", "-fno-exceptions", "-fno-use-cxa-atexit", "-fno-rtti", NULL};

static const char *const WARNING_FLAGS[] = {
    "-Wall", "-Werror", "-Wno-unknown-pragmas", "-Wno-deprecated-declarations",
    "-Wno-error=multistatement-macros", "-Wno-error=parentheses",
    "-Wno-error=unused-but-set-variable", "-Wno-unused-variable", "-Wno-unused-function",
    /* Valid C++17 that C++20 warns of. */
    "-Wno-volatile", "-Wno-deprecated",
    /* These rest on the optimiser's guesses. Upstream optimises while it links, without -Wall. */
    "-Wno-array-bounds", "-Wno-maybe-uninitialized", "-Wno-stringop-overflow",
    "-Wno-stringop-overread", "-Wno-error=uninitialized", "-Wno-error=strict-aliasing",
    "-Wno-error=aggressive-loop-optimizations", "-Wno-error=infinite-recursion", NULL};

static const char *const CODE_FLAGS[] = {
    "-mabi=ilp32", "-pipe", "-ffunction-sections", "-fdata-sections", "-ftls-model=local-exec",
    "-fno-tree-loop-distribute-patterns",
    /* In version 5, binutils 2.40 gives some lines to the wrong file. */
    "-gdwarf-4",
    /* The assembler would give no line to an instruction that is written as `.word`. */
    "-gno-as-loc-support",
    /* Address 0 is in L1. */
    "-fno-delete-null-pointer-checks",
    /* A finding needs every caller, and code that belongs to one line only. */
    "-fno-optimize-sibling-calls", "-fno-crossjumping", "-fno-tree-tail-merge", "-fno-ipa-icf",
    /* The assembler takes more than any board has, so that the audit can name the line. */
    "-mno-riscv-attribute", "-Wa,-march=rv32imafd_zicsr_zifencei_zba_zbb_zbc_zbs", NULL};

/* Where upstream's build finds the helpers that kernels include, under TT_METAL_HOME. */
static const char *const UPSTREAM_FOLDERS[] = {"",
                                               "ttnn",
                                               "ttnn/cpp",
                                               "tt_metal",
                                               "tt_metal/hw/inc",
                                               "tt_metal/hostdevcommon/api",
                                               "tt_metal/api",
                                               NULL};

static GPtrArray *own_folders(void) {
    GPtrArray *folders = strlist_new();
    g_ptr_array_add(folders, path_in_share("hal"));
    g_ptr_array_add(folders, path_in_share(NULL));
    return folders;
}

static GPtrArray *kernel_folders(const struct image_recipe *recipe, enum sfpu_level level) {
    const struct kernel *kernel = recipe->kernel;
    GPtrArray *folders = own_folders();
    g_ptr_array_add(folders, g_path_get_dirname(kernel->path));
    for (unsigned i = 0; i < kernel->include_paths->len; i++)
        strlist_add(folders, kernel->include_paths->pdata[i], NULL);
    const char *home = upstream_home();
    for (const char *const *folder = UPSTREAM_FOLDERS; home && *folder; folder++)
        g_ptr_array_add(folders, g_build_filename(home, *folder, NULL));
    sfpu_add_folders(folders, recipe->chip->board, level);
    return folders;
}

/* GCC gives its own meaning to a word that starts with one of these. */
static void add_path(GPtrArray *command, const char *flag, const char *path) {
    strlist_add(command, flag, NULL);
    strlist_printf(command, "%s%s", strchr("-@=$", *path) ? "./" : "", path);
}

static void add_own_file(GPtrArray *command, const char *flag, const char *name) {
    g_autofree char *path = path_in_share(name);
    add_path(command, flag, path);
}

static void add_folders(GPtrArray *command, const GPtrArray *folders) {
    for (unsigned i = 0; i < folders->len; i++)
        add_path(command, "-I", folders->pdata[i]);
}

static GPtrArray *start_command(const struct toolchain *toolchain, const GPtrArray *folders) {
    GPtrArray *command = strlist_new();
    strlist_add(command, toolchain->cxx, "-o", STEP_OUTPUT, "-MD", "-MF", STEP_RULE, "-MT",
                "output", NULL);
    add_folders(command, folders);
    strlist_add_all(command, (const char *const *)toolchain->header_flags);
    strlist_add_all(command, CODE_FLAGS);
    return command;
}

/* GCC knows Zaamo only as part of A. The audit finds the rest of A. */
static void add_isa(GPtrArray *command, const struct board *board) {
    strlist_printf(command, "-march=rv32im%s%s", board->has_atomics ? "a" : "",
                   board->has_bitmanip ? "_zba_zbb" : "");
}

/*
 * The flags that the standard headers and the kernel must share. With one translation unit,
 * -fwhole-program does the work of upstream's -flto, without compiling twice.
 */
static GPtrArray *start_kernel_command(const struct toolchain *toolchain,
                                       const struct image_recipe *recipe,
                                       const GPtrArray *folders) {
    GPtrArray *command = start_command(toolchain, folders);
    add_isa(command, recipe->chip->board);
    strlist_add(command,
                recipe->unoptimized ? "-O0"
                : recipe->debug     ? "-Og"
                                    : "-O2",
                "-fwhole-program", NULL);
    strlist_add_all(command, LANGUAGE_FLAGS);
    strlist_add_all(command, WARNING_FLAGS);
    return command;
}

/* GCC takes NAME.gch in place of NAME, if it is the first thing that is included. */
static void use_precompiled_headers(const struct build_context *build, GPtrArray *command,
                                    const void *recipe) {
    g_autoptr(GPtrArray) folders = own_folders();
    g_autoptr(GPtrArray) precompile = start_kernel_command(build->toolchain, recipe, folders);
    add_own_file(precompile, "-xc++-header", "hal/runtime/standard.h");
    struct build_step step = {.command = precompile, .folders = folders, .suffix = ".gch"};
    g_auto(BuildOutput) headers = {0};
    if (!step_run(build, &step, &headers, NULL) || !headers.path)
        return;
    g_ptr_array_insert(command, 1, g_strdup("-include"));
    g_ptr_array_insert(command, 2,
                       g_strndup(headers.path, strlen(headers.path) - strlen(step.suffix)));
}

/* What comes between the macros and the kernel's text. */
static void add_preludes(GPtrArray *command, const struct kernel *kernel, enum sfpu_level level) {
    add_own_file(command, "-include",
                 risc_is_trisc(kernel->risc) ? "hal/runtime/compute_prelude.h"
                                             : "hal/runtime/prelude.h");
    if (sfpu_header(level))
        add_own_file(command, "-include", sfpu_header(level));
    if (kernel->spec)
        add_own_file(command, "-include", "hal/runtime/generated.h");
}

/* `action` is "-c" or "-E". The generated header is the first operand. */
static GPtrArray *kernel_command(const struct toolchain *toolchain,
                                 const struct image_recipe *recipe, const GPtrArray *folders,
                                 enum sfpu_level level, const char *action) {
    GPtrArray *command = start_kernel_command(toolchain, recipe, folders);
    add_own_file(command, "-include", "hal/runtime/standard.h");
    add_path(command, "-include", STEP_FIRST_OPERAND);
    add_preludes(command, recipe->kernel, level);
    if (level == SFPU_UPSTREAM)
        strlist_add(command, "-remap", NULL); /* see hal/header.gcc */
    add_path(command, "-include", recipe->kernel->path);
    add_own_file(command, action, KERNEL_UNIT);
    return command;
}

/* Takes the text. */
static struct bytes_list one_operand(char *text) {
    struct bytes_list operands = {0};
    list_add(&operands, g_bytes_new_take(text, strlen(text)));
    return operands;
}

static bool compile_rewritten(const struct build_context *build, const struct image_recipe *recipe,
                              const struct build_output *expanded, struct build_output *object,
                              GError **error) {
    g_auto(StepOperands) operands = one_operand(dialect_rewrite(expanded->bytes));
    g_autoptr(GPtrArray) no_folders = strlist_new();
    g_autoptr(GPtrArray) command = start_kernel_command(build->toolchain, recipe, no_folders);
    strlist_add(command, "-xc++-cpp-output", "-c", STEP_FIRST_OPERAND, NULL);
    struct build_step step = {
        .command = command, .operands = operands, .folders = no_folders, .suffix = ".o"};
    if (!step_run(build, &step, object, error))
        return false;
    g_bytes_unref(object->rule);
    object->rule = g_bytes_ref(expanded->rule);
    return true;
}

/* With `only_known`, it fails with no error unless the cache shows that this level was tried. */
static bool build_at_level(const struct build_context *build, const struct image_recipe *recipe,
                           struct bytes_list operands, enum sfpu_level level, bool only_known,
                           struct build_output *object, GError **error) {
    g_autoptr(GPtrArray) folders = kernel_folders(recipe, level);
    g_autoptr(GPtrArray) compile = kernel_command(build->toolchain, recipe, folders, level, "-c");
    g_autoptr(GPtrArray) expand = kernel_command(build->toolchain, recipe, folders, level, "-E");
    struct build_step direct = {compile, operands, folders, ".o", use_precompiled_headers, recipe};
    struct build_step preprocess = {
        .command = expand, .operands = operands, .folders = folders, .suffix = ".ii"};
    g_auto(BuildOutput) expanded = {0};
    g_autoptr(GError) failure = NULL;
    build_output_clear(object);
    if (!step_find_cached(build, &preprocess, &expanded)) {
        if (only_known)
            return step_find_cached(build, &direct, object);
        if (step_run(build, &direct, object, &failure))
            return true;
        if (!dialect_is_quoted(failure->message)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return false;
        }
        build_output_clear(object);
        if (!step_run(build, &preprocess, &expanded, error))
            return false;
    }
    return compile_rewritten(build, recipe, &expanded, object, error);
}

/* Returns the level, or SFPU_LEVELS if it builds at none. */
static enum sfpu_level build_at_lowest_level(const struct build_context *build,
                                             const struct image_recipe *recipe,
                                             struct build_output *object, GError **error) {
    char *macros = macros_header(recipe);
    enum sfpu_level level = sfpu_first_level(recipe, macros), last = sfpu_last_level(recipe);
    g_auto(StepOperands) operands = one_operand(macros);
    for (enum sfpu_level known = level; level < last && known <= last; known++) {
        if (build_at_level(build, recipe, operands, known, true, object, NULL))
            return known;
    }
    g_autoptr(GError) failure = NULL;
    for (; level < SFPU_LEVELS; level = sfpu_next_level(recipe, level, failure->message)) {
        g_clear_error(&failure);
        if (build_at_level(build, recipe, operands, level, false, object, &failure))
            return level;
    }
    unbound_explain(recipe->kernel, failure);
    wide_text_explain(failure);
    unmodelled_explain(failure);
    g_propagate_error(error, g_steal_pointer(&failure));
    return SFPU_LEVELS;
}

bool compiler_build_kernel(const struct build_context *build, const struct image_recipe *recipe,
                           struct build_output *object, GError **error) {
    enum sfpu_level level = build_at_lowest_level(build, recipe, object, error);
    sfpu_note_level(recipe, level, &object->messages);
    return level != SFPU_LEVELS;
}

bool compiler_build_runtime(const struct build_context *build, const char *path,
                            struct build_output *object, GError **error) {
    g_autoptr(GPtrArray) folders = own_folders();
    g_autoptr(GPtrArray) command = start_command(build->toolchain, folders);
    strlist_add(command, "-march=rv32im", "-O2", "-Wall", "-Wextra", NULL);
    if (g_str_has_suffix(path, ".cpp"))
        strlist_add_all(command, LANGUAGE_FLAGS);
    add_path(command, "-c", path);
    struct build_step step = {.command = command, .folders = folders, .suffix = ".o"};
    return step_run(build, &step, object, error);
}

bool compiler_build_script(const struct build_context *build, struct build_output *script,
                           GError **error) {
    g_autoptr(GPtrArray) folders = own_folders();
    g_autoptr(GPtrArray) command = start_command(build->toolchain, folders);
    strlist_add(command, "-march=rv32im", "-E", "-P", "-undef", NULL);
    add_own_file(command, "-xc", "linker/kernel.ld");
    struct build_step step = {.command = command, .folders = folders, .suffix = ".ld"};
    return step_run(build, &step, script, error);
}

GPtrArray *compiler_editor_command(const struct toolchain *toolchain,
                                   const struct image_recipe *recipe) {
    GPtrArray *command = strlist_new();
    strlist_add(command, "clang++", "--target=riscv32-unknown-elf", "-nostdinc++", NULL);
    add_isa(command, recipe->chip->board);
    strlist_add_all(command, LANGUAGE_FLAGS);
    strlist_add(command, "-Wno-deprecated", "-Wno-unknown-attributes", NULL);
    enum sfpu_level level = MIN(sfpu_last_level(recipe), SFPU_CUSTOM);
    g_autoptr(GPtrArray) folders = kernel_folders(recipe, level);
    add_folders(command, folders);
    for (char **folder = toolchain->header_folders; *folder; folder++)
        add_path(command, "-isystem", *folder);
    g_autoptr(GPtrArray) macros = macros_list(recipe);
    for (unsigned i = 0; i < macros->len; i++)
        strlist_add(command, "-D", macros->pdata[i], NULL);
    add_preludes(command, recipe->kernel, level);
    add_path(command, "-c", recipe->kernel->path);
    return command;
}
