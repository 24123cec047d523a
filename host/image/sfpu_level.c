#include "host/image/sfpu_level.h"

#include "host/image/strlist.h"
#include "host/model/program/kernel_source.h"

/* Only the names count, which any GCC quotes in an error: not the words around them. */
#define ERROR_WITH(names) "error: .*(" names ")"

static const struct {
    const char *header;
    const char *needed_after; /* matches the errors that it may fix */
} LEVELS[SFPU_LEVELS] = {
    [SFPU_CUSTOM] =
        {"hal/sfpi.h",
         ERROR_WITH(
             "sfpi|[Ss]fpu|SFPU|\\bv(Float|U?Int|Const)|\\bv_if|dst_reg|\\bTTI?_|"
             "lltt|addr_mod_t|ADDR_MOD_|[':](p_\\w+|math)'|"
             "llk_|cfg_|_ADDR32|_RMW|ckernel_\\w*template|packer|mop_|regfile|instrn_|Converter")},
    [SFPU_HELPERS] = {"hal/cradle/sfpi/upstream_helpers.h", ERROR_WITH("sfpu|Converter")},
    [SFPU_UPSTREAM] = {"hal/cradle/sfpi/upstream_functions.h", ERROR_WITH("sfpu")},
};

enum sfpu_level sfpu_first_level(const struct image_recipe *recipe, const char *macros) {
    bool is_asked = g_regex_match_simple("^#define CRADLE_UPSTREAM_SFPU\\b(?! 0$)", macros,
                                         G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    return is_asked && risc_is_trisc(recipe->kernel->risc) ? SFPU_UPSTREAM : SFPU_BUILT_IN;
}

enum sfpu_level sfpu_last_level(const struct image_recipe *recipe) {
    if (!risc_is_trisc(recipe->kernel->risc))
        return SFPU_BUILT_IN;
    return upstream_home() ? SFPU_UPSTREAM : SFPU_CUSTOM;
}

enum sfpu_level sfpu_next_level(const struct image_recipe *recipe, enum sfpu_level level,
                                const char *errors) {
    if (sfpu_last_level(recipe) == SFPU_UPSTREAM && level < SFPU_UPSTREAM &&
        strstr(errors, "without upstream's SFPU functions"))
        return SFPU_UPSTREAM;
    level++;
    return level <= sfpu_last_level(recipe) &&
                   g_regex_match_simple(LEVELS[level].needed_after, errors, G_REGEX_RAW, 0)
               ? level
               : SFPU_LEVELS;
}

const char *sfpu_header(enum sfpu_level level) {
    return LEVELS[level].header;
}

void sfpu_note_level(const struct image_recipe *recipe, enum sfpu_level level, char **messages) {
    if (level != SFPU_UPSTREAM)
        return;
    g_autofree char *earlier = *messages;
    *messages = g_strdup_printf("%s%s: note: its SFPU functions are those of TT_METAL_HOME\n",
                                earlier, recipe->kernel->path);
}

void sfpu_add_folders(GPtrArray *folders, const struct board *board, enum sfpu_level level) {
    static const char *const LIBRARIES[] = {"tt-llk", "third_party/tt_llk"};
    const char *home = upstream_home();
    const char *chip = board_is_wormhole(board) ? "wormhole_b0" : "blackhole";
    if (level == SFPU_BUILT_IN || !home)
        return;
    strlist_printf(folders, "%s/tt_metal/hw/ckernels/%s/metal/llk_api", home, chip);
    strlist_printf(folders, "%s/tt_metal/hw/ckernels/%s/metal/llk_api/llk_sfpu", home, chip);
    for (size_t i = 0; i < G_N_ELEMENTS(LIBRARIES); i++) {
        strlist_printf(folders, "%s/tt_metal/%s/tt_llk_%s/common/inc", home, LIBRARIES[i], chip);
        strlist_printf(folders, "%s/tt_metal/%s/tt_llk_%s/common/inc/sfpu", home, LIBRARIES[i],
                       chip);
    }
}
