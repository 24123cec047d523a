#include "host/tools/compile/scan.h"

#include "host/image/strlist.h"
#include "host/image/wide_text.h"

char *scan_read_with_headers(const char *path, GError **error) {
    if (!wide_text_refuse(path, error))
        return NULL;
    g_autofree char *code = scan_read(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = scan_all("#\\s*include\\s*\"(.*?)\"", code);
    g_autoptr(GString) text = g_string_new(code);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *header = g_build_filename(folder, names->pdata[i], NULL);
        if (!wide_text_refuse(header, error))
            return NULL;
        g_autofree char *more = scan_read(header);
        g_string_append(text, more);
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}

bool scan_is_compute(const char *text) {
    g_autofree char *compute =
        scan_first("(#\\s*include.*\\bcompute(?:/|_kernel_api)|" SCAN_OLD_MAIN
                   "|\\b(?:tile_regs_\\w+|pack_tile|compute_kernel_hw_startup)\\s*\\()",
                   text);
    g_autofree char *movement = scan_first("(dataflow_api\\.h|\\bnoc_async_|\\bNoc\\b)", text);
    return compute && !movement;
}
