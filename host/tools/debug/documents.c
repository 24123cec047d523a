#include "host/tools/debug/documents.h"

#include "host/tools/debug/describe.h"
#include "host/tools/debug/symbol_files.h"

static char *registers_document(void) {
    GString *xml = g_string_new("<target><architecture>riscv:rv32</architecture><osabi>none</osabi>"
                                "<feature name='org.gnu.gdb.riscv.cpu'>");
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        g_string_append_printf(xml, "<reg name='x%u' bitsize='32'/>", i);
    g_string_append(xml, "<reg name='pc' bitsize='32'/></feature></target>");
    return g_string_free(xml, false);
}

static char *threads_document(struct control *control) {
    const struct launch_map *map = control->target->map;
    GString *xml = g_string_new("<threads>");
    for (unsigned risc = 0; risc < map->risc_count; risc++) {
        g_autofree char *name = describe_risc(map, risc);
        g_autofree char *state = describe_state(control->target, control->state, risc);
        g_autofree char *thread = g_markup_printf_escaped("<thread id='%x' name='%s'>%s</thread>",
                                                          gdb_thread_of(risc), name, state);
        g_string_append(xml, thread);
    }
    return g_string_free(g_string_append(xml, "</threads>"), false);
}

/* To gdb the other images are libraries, each at the addresses that it was linked for. */
static char *libraries_document(struct symbol_file_list symbol_files) {
    GString *xml = g_string_new("<library-list>");
    for (unsigned i = 1; i < symbol_files.count; i++) {
        const struct symbol_file *symbols = &symbol_files.items[i];
        g_string_append_printf(
            xml, "<library name='%s'><segment address='0x%x'/><segment address='0x%x'/></library>",
            symbols->path, symbols->image->code.address, symbols->image->data.address);
    }
    return g_string_free(g_string_append(xml, "</library-list>"), false);
}

char *documents_get(const char *name, struct control *control,
                    struct symbol_file_list symbol_files) {
    if (g_str_equal(name, "features"))
        return registers_document();
    if (g_str_equal(name, "threads"))
        return threads_document(control);
    if (g_str_equal(name, "libraries"))
        return libraries_document(symbol_files);
    if (g_str_equal(name, "exec-file"))
        return g_strdup(symbol_files.items[0].path);
    return NULL;
}
