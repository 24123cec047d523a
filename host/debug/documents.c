#include "host/debug/documents.h"

#include "host/debug/phrases.h"

static char *registers_document(void) {
    GString *xml = g_string_new("<target><architecture>riscv:rv32</architecture><osabi>none</osabi>"
                                "<feature name='org.gnu.gdb.riscv.cpu'>");
    for (unsigned i = 0; i < REGISTER_COUNT; i++)
        g_string_append_printf(xml, "<reg name='x%u' bitsize='32'/>", i);
    g_string_append(xml, "<reg name='pc' bitsize='32'/></feature></target>");
    return g_string_free(xml, false);
}

static char *threads_document(struct control *control) {
    const struct scene *scene = control->target->scene;
    GString *xml = g_string_new("<threads>");
    for (unsigned risc = 0; risc < scene->risc_count; risc++) {
        g_autofree char *name = risc_label(scene, risc);
        g_autofree char *state = state_phrase(control->target, control->ledger, risc);
        g_autofree char *thread =
            g_markup_printf_escaped("<thread id='%x' name='%s'>%s</thread>", risc + 1, name, state);
        g_string_append(xml, thread);
    }
    return g_string_free(g_string_append(xml, "</threads>"), false);
}

/* To gdb the other images are libraries, each at the address that it was linked for. */
static char *libraries_document(const struct scene *scene, unsigned chosen) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_hash_table_add(listed, (void *)scene->agents[chosen].image);
    GString *xml = g_string_new("<library-list>");
    for (unsigned risc = 0; risc < scene->risc_count; risc++) {
        const struct image *image = scene->agents[risc].image;
        if (!g_hash_table_add(listed, (void *)image))
            continue;
        g_autofree char *path = g_canonicalize_filename(image->path, NULL);
        g_autofree char *library = g_markup_printf_escaped(
            "<library name='%s'><segment address='0x%x'/><segment address='0x%x'/></library>", path,
            image->code.address, image->data.address);
        g_string_append(xml, library);
    }
    return g_string_free(g_string_append(xml, "</library-list>"), false);
}

char *document_named(const char *name, struct control *control, unsigned chosen) {
    const struct scene *scene = control->target->scene;
    if (g_str_equal(name, "features"))
        return registers_document();
    if (g_str_equal(name, "threads"))
        return threads_document(control);
    if (g_str_equal(name, "libraries"))
        return libraries_document(scene, chosen);
    if (g_str_equal(name, "exec-file"))
        return g_canonicalize_filename(scene->agents[chosen].image->path, NULL);
    return NULL;
}
