#include "host/image/macros.h"

/* What upstream gives an index that no buffer has. */
enum { NO_FORMAT = 255, NO_FORMAT_TILE_BYTES = 1088, FULL_TILE_SIDE = 32 };

static void define(GString *text, const char *name, uint32_t value) {
    g_string_append_printf(text, "#define %s %u\n", name, value);
}

static void define_list(GString *text, const char *name, const uint32_t *values, size_t count) {
    g_string_append_printf(text, "#define %s ", name);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, i ? ",%u" : "%u", values[i]);
    g_string_append_c(text, '\n');
}

static void define_banks(GString *text, const char *memory, unsigned count) {
    g_string_append_printf(text, "#define NUM_%s_BANKS %u\n", memory, count);
    if (count & (count - 1))
        g_string_append_printf(text, "#define IS_NOT_POW2_NUM_%s_BANKS 1\n", memory);
    else
        g_string_append_printf(text, "#define LOG_BASE_2_OF_NUM_%s_BANKS %d\n", memory,
                               __builtin_ctz(count));
}

static void define_chip(GString *text, const struct chip *chip) {
    const struct board *board = chip->board;
    g_string_append_printf(text, "#define ARCH_%s 1\n", board->arch);
    define_banks(text, "DRAM", board->dram_bank_count);
    define_banks(text, "L1", chip->core_count);
    define(text, "PCIE_NOC_X", board->pcie_tile.x);
    define(text, "PCIE_NOC_Y", board->pcie_tile.y);
    define(text, "CRADLE_L1_BYTES", board->l1_bytes);
    define(text, "CRADLE_LOCAL_RAM_BYTES", board->local_ram_bytes);
    define(text, "CRADLE_ZEROS_BASE", board->zeros_base);
    define(text, "CRADLE_ZEROS_BYTES", ZEROS_BYTES);
    define(text, "CRADLE_L1_ALIGNMENT", L1_ALIGNMENT);
    define(text, "CRADLE_DRAM_ALIGNMENT", board->dram_alignment);
    define(text, "CRADLE_PACKET_BYTES", board->packet_bytes);
    define(text, "CRADLE_CB_COUNT", board->cb_count);
    define(text, "CRADLE_FIRST_TILE_X", chip_tile(chip, 0).x);
    define(text, "CRADLE_FIRST_TILE_Y", chip_tile(chip, 0).y);
}

static void define_risc(GString *text, const struct kernel *kernel) {
    static const char *const NAMES[] = {
        [RISC_BRISC] = "COMPILE_FOR_BRISC",
        [RISC_NCRISC] = "COMPILE_FOR_NCRISC",
        [RISC_STAND_IN] = "CRADLE_STAND_IN",
    };
    define(text, NAMES[kernel->risc], 1);
    define(text, "PROCESSOR_INDEX", kernel->risc);
    define(text, "KERNEL_BUILD", 1);
    define(text, "TENSIX_FIRMWARE", 1);
    define(text, "LOCAL_MEM_EN", 0);
    define(text, "NOC_INDEX", kernel->risc == RISC_STAND_IN ? 0 : kernel->noc);
    define(text, "NOC_MODE", kernel->dynamic_noc);
}

static bool share_a_core(const struct core_list *left, const struct core_list *right) {
    for (unsigned i = 0; i < left->count; i++) {
        if (core_list_find(right, left->cores[i]) >= 0)
            return true;
    }
    return false;
}

/* One image serves all of a kernel's cores. As upstream, the last buffer at an index speaks. */
static void define_buffers(GString *text, const struct image_recipe *recipe) {
    uint32_t formats[CRADLE_MAX_CBS];
    uint32_t bytes[CRADLE_MAX_CBS];
    uint32_t heights[CRADLE_MAX_CBS];
    uint32_t widths[CRADLE_MAX_CBS];
    for (unsigned i = 0; i < CRADLE_MAX_CBS; i++) {
        formats[i] = NO_FORMAT;
        bytes[i] = NO_FORMAT_TILE_BYTES;
        heights[i] = widths[i] = FULL_TILE_SIDE;
    }
    for (unsigned i = 0; i < recipe->program->cbs->len; i++) {
        const struct cb *cb = recipe->program->cbs->pdata[i];
        if (!share_a_core(&cb->cores, &recipe->kernel->cores))
            continue;
        formats[cb->index] = cb->format;
        bytes[cb->index] = format_tile_bytes(cb->format, cb->tile);
        heights[cb->index] = cb->tile.height;
        widths[cb->index] = cb->tile.width;
    }
    unsigned count = recipe->chip->board->cb_count;
    define_list(text, "CRADLE_CB_FORMATS", formats, count);
    define_list(text, "CRADLE_CB_TILE_BYTES", bytes, count);
    define_list(text, "CRADLE_CB_TILE_HEIGHTS", heights, count);
    define_list(text, "CRADLE_CB_TILE_WIDTHS", widths, count);
}

static void define_arguments(GString *text, const struct kernel *kernel) {
    const GArray *plain = kernel->compile_time_args;
    const GArray *named = kernel->named_compile_time_args;
    if (plain->len > 0)
        define_list(text, "KERNEL_COMPILE_TIME_ARGS", (const uint32_t *)plain->data, plain->len);
    if (named->len == 0)
        return;
    g_string_append(text, "#define KERNEL_COMPILE_TIME_ARG_MAP ");
    for (unsigned i = 0; i < named->len; i++) {
        const struct named_arg *arg = &g_array_index(named, struct named_arg, i);
        g_autofree char *name = g_strescape(arg->name, NULL);
        g_string_append_printf(text, "{\"%s\",%u},", name, arg->value);
    }
    g_string_append_c(text, '\n');
}

/* The empty comment keeps a backslash at the end of the value from joining the next line. */
static bool define_own(GString *text, const struct kernel *kernel, const char *definition,
                       GError **error) {
    int name_length = (int)strcspn(definition, "=");
    if (strpbrk(definition, "\r\n"))
        return fail_at(error, kernel->origin, "the definition of %.*s must be on one line",
                       name_length, definition);
    const char *value = definition[name_length] ? definition + name_length + 1 : "1";
    g_string_append_printf(text, "#undef %.*s\n#define %.*s %s /**/\n",
                           (int)strcspn(definition, "=("), definition, name_length, definition,
                           value);
    return true;
}

char *macros_header(const struct image_recipe *recipe, GError **error) {
    const struct kernel *kernel = recipe->kernel;
    g_autoptr(GString) text = g_string_new("#line 1 \"<defines>\"\n");
    define_chip(text, recipe->chip);
    define_risc(text, kernel);
    define_buffers(text, recipe);
    define_arguments(text, kernel);
    if (recipe->sanitize)
        define(text, "CRADLE_SANITIZE", 1);
    for (unsigned i = 0; i < kernel->defines->len; i++) {
        if (!define_own(text, kernel, kernel->defines->pdata[i], error))
            return NULL;
    }
    return g_strdup(text->str);
}
