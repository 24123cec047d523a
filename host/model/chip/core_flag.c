#include "host/model/chip/core_flag.h"

#include "host/base/text.h"

bool core_flag_read(const char *text, const struct chip *chip, int *core, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", 0);
    uint64_t x = 0, y = 0;
    if (g_strv_length(parts) != 2 || !text_parse_number(g_strstrip(parts[0]), &x) ||
        !text_parse_number(g_strstrip(parts[1]), &y))
        return fail_input(error, "--core needs X,Y, such as 3,2, but has '%s'", text);
    if (x >= chip->width || y >= chip->height)
        return fail_input(error, "there is no core %s: the grid is %ux%u", text, chip->width,
                          chip->height);
    *core = (int)(y * chip->width + x);
    return true;
}
