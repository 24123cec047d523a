#include "host/image/macros.h"

#include "host/image/spec_macros.h"
#include "host/image/strlist.h"
#include "host/model/program/spec.h"

/* What upstream gives an index that no buffer has. */
enum { NO_FORMAT_TILE_BYTES = 1088 };

static void define(GPtrArray *macros, const char *name, uint32_t value) {
    strlist_printf(macros, "%s=%u", name, value);
}

static void define_list(GPtrArray *macros, const char *name, const uint32_t *values, size_t count) {
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(list, i ? ",%u" : "%u", values[i]);
    strlist_printf(macros, "%s=%s", name, list->str);
}

static void define_banks(GPtrArray *macros, const char *memory, unsigned count) {
    strlist_printf(macros, "NUM_%s_BANKS=%u", memory, count);
    if (count & (count - 1))
        strlist_printf(macros, "IS_NOT_POW2_NUM_%s_BANKS=1", memory);
    else
        strlist_printf(macros, "LOG_BASE_2_OF_NUM_%s_BANKS=%d", memory, __builtin_ctz(count));
}

static void define_chip(GPtrArray *macros, const struct chip *chip) {
    const struct board *board = chip->board;
    strlist_printf(macros, "ARCH_%s=1", board->arch);
    define_banks(macros, "DRAM", board->dram_bank_count);
    define_banks(macros, "L1", chip->core_count);
    define(macros, "PCIE_NOC_X", board->pcie_tile.x);
    define(macros, "PCIE_NOC_Y", board->pcie_tile.y);
    define(macros, "CRADLE_L1_BYTES", board->l1_bytes);
    define(macros, "CRADLE_ZEROS_BASE", board->zeros_base);
    define(macros, "CRADLE_ZEROS_BYTES", ZEROS_BYTES);
    define(macros, "CRADLE_L1_ALIGNMENT", L1_ALIGNMENT);
    define(macros, "CRADLE_DRAM_ALIGNMENT", board->dram_alignment);
    define(macros, "CRADLE_PACKET_BYTES", board->packet_bytes);
    define(macros, "CRADLE_CB_COUNT", board->cb_count);
    define(macros, "CRADLE_FIRST_TILE_X", chip_tile(chip, 0).x);
    define(macros, "CRADLE_FIRST_TILE_Y", chip_tile(chip, 0).y);
}

static void define_compute(GPtrArray *macros, const struct image_recipe *recipe) {
    static const char *const THREADS[CRADLE_TRISCS] = {"UNPACK", "MATH", "PACK"};
    const struct compute_config *config = &recipe->kernel->compute;
    unsigned trisc = risc_trisc(recipe->kernel->risc);
    define(macros, "COMPILE_FOR_TRISC", trisc);
    strlist_printf(macros, "TRISC_%s=1", THREADS[trisc]);
    strlist_printf(macros, "UCK_CHLKC_%s=1", THREADS[trisc]);
    define(macros, "CRADLE_MATH_FIDELITY", config->math_fidelity);
    define(macros, "CRADLE_DST_32_BIT", kernel_has_32_bit_dst(recipe->kernel));
    define(macros, "CRADLE_DST_FULL_SYNC", config->dst_full_sync_en);
    define(macros, "CRADLE_MATH_APPROX", config->math_approx_mode);
    define(macros, "CRADLE_BFP8_PACK_PRECISE", config->bfp8_pack_precise);
    uint32_t to_dst[CRADLE_MAX_CBS];
    for (unsigned i = 0; i < CRADLE_MAX_CBS; i++)
        to_dst[i] = config->unpacks_to_dst[i];
    define_list(macros, "CRADLE_CB_UNPACKS_TO_DST", to_dst, recipe->chip->board->cb_count);
}

static void define_data_movement(GPtrArray *macros, const struct kernel *kernel) {
    define(macros,
           kernel->risc == RISC_BRISC    ? "COMPILE_FOR_BRISC"
           : kernel->risc == RISC_NCRISC ? "COMPILE_FOR_NCRISC"
                                         : "CRADLE_STAND_IN",
           1);
    define(macros, "NOC_INDEX", kernel->noc);
    define(macros, "NOC_MODE", kernel->dynamic_noc);
}

static void define_risc(GPtrArray *macros, const struct image_recipe *recipe) {
    enum risc risc = recipe->kernel->risc;
    /* A stand-in takes the compute kernel's place. */
    define(macros, "PROCESSOR_INDEX", risc == RISC_STAND_IN ? RISC_TRISC0 : risc);
    define(macros, "KERNEL_BUILD", 1);
    define(macros, "TENSIX_FIRMWARE", 1);
    define(macros, "LOCAL_MEM_EN", 0);
    define(macros, "CRADLE_LOCAL_RAM_BYTES", image_local_ram_bytes(recipe));
    if (risc_is_trisc(risc))
        define_compute(macros, recipe);
    else
        define_data_movement(macros, recipe->kernel);
}

static void define_buffers(GPtrArray *macros, const struct image_recipe *recipe) {
    uint32_t formats[CRADLE_MAX_CBS];
    uint32_t bytes[CRADLE_MAX_CBS];
    uint32_t heights[CRADLE_MAX_CBS];
    uint32_t widths[CRADLE_MAX_CBS];
    unsigned count = recipe->chip->board->cb_count;
    for (unsigned i = 0; i < count; i++) {
        const struct cb *cb = kernel_compiled_cb(recipe->kernel, recipe->program, i);
        formats[i] = cb ? cb->format : NO_FORMAT;
        bytes[i] = cb ? format_tile_bytes(cb->format, cb->tile) : NO_FORMAT_TILE_BYTES;
        heights[i] = cb ? cb->tile.height : TILE_SIDE;
        widths[i] = cb ? cb->tile.width : TILE_SIDE;
    }
    define_list(macros, "CRADLE_CB_FORMATS", formats, count);
    define_list(macros, "CRADLE_CB_TILE_BYTES", bytes, count);
    define_list(macros, "CRADLE_CB_TILE_HEIGHTS", heights, count);
    define_list(macros, "CRADLE_CB_TILE_WIDTHS", widths, count);
}

static void define_arguments(GPtrArray *macros, const struct kernel *kernel) {
    AUTO_LIST struct word_list plain = spec_compile_time_args(kernel);
    struct named_arg_list named = kernel->named_compile_time_args;
    if (plain.count > 0)
        define_list(macros, "KERNEL_COMPILE_TIME_ARGS", plain.items, plain.count);
    if (named.count == 0)
        return;
    g_autoptr(GString) map = g_string_new("");
    FOR_EACH (arg, named) {
        g_autofree char *name = g_strescape(arg.name, NULL);
        g_string_append_printf(map, "{\"%s\",%u},", name, arg.value);
    }
    strlist_printf(macros, "KERNEL_COMPILE_TIME_ARG_MAP=%s", map->str);
}

GPtrArray *macros_list(const struct image_recipe *recipe) {
    const struct kernel *kernel = recipe->kernel;
    GPtrArray *macros = strlist_new();
    define_chip(macros, recipe->chip);
    define_risc(macros, recipe);
    define_buffers(macros, recipe);
    define_arguments(macros, kernel);
    spec_macros_add(macros, kernel);
    for (unsigned i = 0; i < kernel->defines->len; i++)
        strlist_add(macros, kernel->defines->pdata[i], NULL);
    return macros;
}

/* The empty comment keeps a backslash at the end of the value from joining the next line. */
static void write_macro(GString *text, const char *macro) {
    int head = (int)strcspn(macro, "=");
    g_string_append_printf(text, "#undef %.*s\n#define %.*s %s /**/\n", (int)strcspn(macro, "=("),
                           macro, head, macro, macro[head] ? macro + head + 1 : "1");
}

char *macros_header(const struct image_recipe *recipe) {
    g_autoptr(GPtrArray) macros = macros_list(recipe);
    g_autoptr(GString) text = g_string_new("#line 1 \"<defines>\"\n");
    for (unsigned i = 0; i < macros->len; i++)
        write_macro(text, macros->pdata[i]);
    return g_strdup(text->str);
}
