/* `cradle new`: writes a case to start from. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "host/base/output.h"
#include "host/case/case.h"
#include "host/cli/command.h"
#include "host/tools/scaffold/scaffold.h"

static const struct flag NEW_FLAGS[] = {
    {"output", 'o', FLAG_TEXT, 0, "FILE", "else KERNEL.yaml in this folder; - prints it"},
    {0},
};

static char *default_name(const char *kernel_path) {
    g_autofree char *name = g_path_get_basename(kernel_path);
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

static void print_next_step(const char *path, const cradle_options *options) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TestCase) test_case = case_load(path, options, &error);
    command_print_line("Wrote %s. Its values are guesses: go over them, then use 'cradle run'.",
                       path);
    if (!test_case)
        command_print_line("Start here: %s", error->message);
}

static int write_case(int argc, char **argv) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_autofree char *output = NULL;
    const struct flag_group groups[] = {{NEW_FLAGS, &output}, {BUILD_FLAGS, options}, {0}};
    g_auto(Arguments) arguments = command_parse(&NEW_COMMAND, groups, 1, 1, argc, argv);
    const char *kernel_path = arguments.operands->pdata[0];
    if (!output)
        output = default_name(kernel_path);
    bool printed = g_str_equal(output, "-");
    g_autofree char *folder = g_path_get_dirname(output);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = scaffold_case(kernel_path, folder, options, &error);
    if (!text || (!printed && !write_new_file(output, text, &error)))
        return command_print_error(error);
    if (printed)
        fputs(text, stdout);
    else
        print_next_step(output, options);
    return CRADLE_PASS;
}

const struct command NEW_COMMAND = {
    .name = "new",
    .operands = "KERNEL.cpp",
    .summary = "Write a case to start from, by reading a kernel's source.",
    .examples = "  cradle new reader.cpp\n"
                "  cradle new kernels/writer.cpp -D SHARDED -o cases/sharded.yaml\n",
    .run = write_case,
};
