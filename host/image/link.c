#include "host/image/link.h"

#include <elf.h>

#include "host/base/files.h"
#include "host/image/compiler.h"
#include "host/image/statics.h"

#define HEAP_FUNCTIONS "malloc|calloc|realloc|aligned_alloc|memalign|sbrk"
#define STREAM_FUNCTIONS "printf|vprintf|puts|putchar|perror|scanf|getchar|fopen"
#define CLOCK_FUNCTIONS "time|clock|gettimeofday"

/* --wrap leaves these undefined, so that the linker names each line that wants one. */
static const char MISSING_FUNCTIONS[] =
    HEAP_FUNCTIONS "|" STREAM_FUNCTIONS "|" CLOCK_FUNCTIONS "|atexit";

static const struct {
    const char *pattern;
    const char *explanation;
} EXPLANATIONS[] = {
    {"reference to `(operator new|__wrap_(" HEAP_FUNCTIONS ")')",
     "Cradle does not model the heap: a kernel has no malloc and no new"},
    {"reference to `(stdout|stderr|stdin|_write|std::cout|std::cerr|__wrap_(" STREAM_FUNCTIONS
     "))'",
     "Cradle does not model standard input and output: print with DPRINT"},
    {"reference to `__wrap_(" CLOCK_FUNCTIONS ")'",
     "Cradle does not model the time of day: read the clock with get_timestamp()"},
    {"reference to `(__cxa_guard_acquire|__cxa_thread_atexit|__wrap_atexit)'", STATICS_REFUSAL},
    {"reference to `kernel_main\\(\\)'", "it does not define void kernel_main()"},
};

static const char *const RUNTIME_FILES[] = {"start.S", "support.cpp", NULL};

static bool add_own_parts(const struct build_context *build, struct bytes_list *operands,
                          GError **error) {
    g_auto(BuildOutput) script = {0};
    if (!compiler_build_script(build, &script, error))
        return false;
    list_add(operands, g_bytes_ref(script.bytes));
    g_autofree char *folder = path_in_share("hal/runtime");
    for (const char *const *name = RUNTIME_FILES; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_auto(BuildOutput) object = {0};
        if (!compiler_build_runtime(build, path, &object, error))
            return false;
        list_add(operands, g_bytes_ref(object.bytes));
    }
    return true;
}

/* The first operand is the script, and the others are objects. */
static GPtrArray *link_command(const struct toolchain *toolchain, const struct image_recipe *recipe,
                               unsigned operand_count) {
    GPtrArray *command = strlist_new();
    strlist_add(command, toolchain->linker, "-melf32lriscv", "--gc-sections", "--nmagic", "-o",
                STEP_OUTPUT, NULL);
    strlist_printf(command, "--defsym=__code_slot=%u", recipe->slot);
    strlist_printf(command, "--defsym=__local_ram_bytes=%u", image_local_ram_bytes(recipe));
    g_auto(GStrv) missing = g_strsplit(MISSING_FUNCTIONS, "|", -1);
    for (char **name = missing; *name; name++)
        strlist_add(command, "--wrap", *name, NULL);
    for (char **folder = toolchain->library_folders; *folder; folder++)
        strlist_add(command, "-L", *folder, NULL);
    strlist_add(command, "-T", NULL);
    for (unsigned i = 0; i < operand_count; i++)
        strlist_printf(command, "/dev/fd/%u", STEP_FIRST_OPERAND_FILE + i);
    strlist_add(command, "--start-group", "-lc", "-lm", "-lgcc", "--end-group", NULL);
    return command;
}

/* The linker knows its objects only as files in memory, whose names would puzzle the reader. */
static bool explain(const struct kernel *kernel, const GError *failure, GError **error) {
    const char *explanation = "it does not link";
    for (size_t i = 0; i < G_N_ELEMENTS(EXPLANATIONS); i++) {
        if (g_regex_match_simple(EXPLANATIONS[i].pattern, failure->message, 0, 0))
            explanation = EXPLANATIONS[i].explanation;
    }
    g_autoptr(GRegex) noise =
        g_regex_new("__wrap_|^(\\S*\\bld: )?(/dev/fd/\\d+: )?", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *said = g_regex_replace_literal(noise, failure->message, -1, 0, "", 0, NULL);
    g_set_error(error, CRADLE_ERROR, error_status(failure), "%s: error: %s\n%s", kernel->path,
                explanation, said);
    return false;
}

static bool allows_compression(GBytes *object) {
    size_t size = 0;
    const Elf32_Ehdr *header = g_bytes_get_data(object, &size);
    return size >= sizeof *header && header->e_flags & EF_RISCV_RVC;
}

bool link_kernel(const struct build_context *build, const struct image_recipe *recipe,
                 GBytes *object, struct build_output *elf, GError **error) {
    g_auto(StepOperands) operands = {0};
    g_autoptr(GError) failure = NULL;
    if (!add_own_parts(build, &operands, &failure))
        return fail_broken(error, "cannot build Cradle's runtime: %s", failure->message);
    list_add(&operands, g_bytes_ref(object));
    g_autoptr(GPtrArray) command = link_command(build->toolchain, recipe, operands.count);
    /* After one `.option rvc`, the linker would compress calls on lines that are not to blame. */
    if (allows_compression(object))
        strlist_add(command, "--no-relax", NULL);
    struct build_step step = {.command = command, .operands = operands, .suffix = ".elf"};
    if (step_run(build, &step, elf, &failure))
        return true;
    /* After relaxation, the linker gives its errors the wrong lines. */
    strlist_add(command, "--no-relax", NULL);
    g_auto(BuildOutput) unrelaxed = {0};
    g_autoptr(GError) exact = NULL;
    step_run(build, &step, &unrelaxed, &exact);
    return explain(recipe->kernel, exact ? exact : failure, error);
}
