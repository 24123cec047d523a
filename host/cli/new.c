/* `cradle new`: writes a case to start from. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "host/base/output.h"
#include "host/cli/command.h"
#include "host/tools/scaffold/scaffold.h"

enum { MOST_KERNELS = 3 };

static const struct flag NEW_FLAGS[] = {
    {"output", 'o', FLAG_TEXT, 0, "FILE",
     "else KERNEL.yaml, or case.yaml for several; - prints it"},
    {0},
};

static char *default_name(const GPtrArray *kernel_paths) {
    g_autofree char *name =
        g_path_get_basename(kernel_paths->len > 1 ? "case" : kernel_paths->pdata[0]);
    char *dot = strrchr(name, '.');
    return g_strdup_printf("%.*s.yaml", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* Claims the name first, since writing a file whole would replace one that is there. */
static bool write_new_file(const char *path, const char *text, GError **error) {
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST)
        return fail_input(error, "%s is already there: name another file with -o", path);
    if (claim < 0)
        return fail_at(error, (struct origin){path, 0}, "cannot write it: %s", g_strerror(errno));
    close(claim);
    if (output_write(path, text, strlen(text), error))
        return true;
    unlink(path);
    return false;
}

static void print_next_step(const char *path, const char *problem) {
    if (problem)
        command_print_line("Wrote %s, as a template that does not build yet: %s", path, problem);
    else
        command_print_line(
            "Wrote %s, which builds. Its values are guesses: go over them, then use 'cradle run'.",
            path);
}

static int write_case(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autofree char *output = NULL;
    const struct flag_group groups[] = {{NEW_FLAGS, &output}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&NEW_COMMAND, groups, 1, MOST_KERNELS, argc, argv);
    if (!output)
        output = default_name(arguments.operands);
    bool printed = g_str_equal(output, "-");
    g_autofree char *folder = g_path_get_dirname(output);
    g_autoptr(GError) error = NULL;
    g_autofree char *problem = NULL;
    g_autofree char *text = scaffold_case(arguments.operands, folder, options, &problem, &error);
    if (!text || (!printed && !write_new_file(output, text, &error)))
        return command_print_error(error);
    if (printed)
        fputs(text, stdout);
    else
        print_next_step(output, problem);
    return CRADLE_PASS;
}

const struct command NEW_COMMAND = {
    .name = "new",
    .operands = "KERNEL.cpp [KERNEL.cpp [KERNEL.cpp]]",
    .summary = "Write a case to start from, for one kernel or for those of a core.",
    .examples = "  cradle new reader.cpp\n"
                "  cradle new reader.cpp compute.cpp writer.cpp\n"
                "  cradle new kernels/writer.cpp -D SHARDED -o cases/sharded.yaml\n",
    .run = write_case,
};
