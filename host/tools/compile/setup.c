/* Checks what the user asked of the smoke test, and makes of it a chip and a program. */
#include "host/base/text.h"
#include "host/model/program/defines.h"
#include "host/tools/compile/smoke.h"

static bool fail_unknown(GError **error, const char *what, const char *name,
                         const char *const *known) {
    g_autofree char *hint = text_did_you_mean(name, known);
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    return fail_input(error, "there is no %s '%s'%s; there are: %s", what, name, hint, list);
}

static bool read_word(const char *flag, char *text, uint32_t *word, GError **error) {
    uint64_t value = 0;
    if (!text_parse_number(g_strstrip(text), &value) || value > UINT32_MAX)
        return fail_input(error, "--%s takes whole numbers of 32 bits, not '%s'", flag, text);
    *word = (uint32_t)value;
    return true;
}

static bool read_args(struct smoke *smoke, GError **error) {
    if (!smoke->args)
        return true;
    g_auto(GStrv) words = g_strsplit(smoke->args, ",", -1);
    for (char **text = words; *text; text++) {
        uint32_t word = 0;
        if (!read_word("args", *text, &word, error))
            return false;
        list_add(&smoke->given_args, word);
    }
    return true;
}

static bool read_named_args(struct smoke *smoke, GError **error) {
    for (unsigned i = 0; i < smoke->named_args->len; i++) {
        const char *text = smoke->named_args->pdata[i];
        g_auto(GStrv) parts = g_strsplit(text, "=", 2);
        if (!parts[1] || !*parts[0])
            return fail_input(error, "--named-arg takes NAME=VALUE, not '%s'", text);
        struct named_arg arg = {(char *)g_intern_string(parts[0]), 0};
        if (!read_word("named-arg", parts[1], &arg.value, error))
            return false;
        list_insert(&smoke->given_named_args, 0, arg); /* the first match wins */
    }
    return true;
}

/* Every index has a buffer of full tiles. Only its format and tile reach the compiler. */
static bool declare_buffers(struct smoke *smoke, GError **error) {
    struct cb cb = {.cores.count = 1, .format = FORMAT_BFLOAT16, .tile = {32, 32}};
    if (smoke->data_format && !format_find(smoke->data_format, &cb.format))
        return fail_unknown(error, "data format", smoke->data_format, format_names());
    for (cb.index = 0; cb.index < smoke->chip.board->cb_count; cb.index++)
        list_add(&smoke->program.cbs, g_memdup2(&cb, sizeof cb));
    return true;
}

static bool declare_tensor(const struct smoke *smoke, bool sharded, struct tensor **declared,
                           GError **error) {
    const struct shape shape = {2, {2 * TILE_SIDE, 2 * TILE_SIDE}};
    struct tensor *tensor = *declared = tensor_new("placeholder", (struct origin){"compile", 0});
    tensor->dtype = FORMAT_BFLOAT16;
    tensor->shape = shape;
    tensor->layout = LAYOUT_TILE;
    tensor->tile = DEFAULT_TILE;
    tensor->memory = sharded ? MEMORY_L1 : MEMORY_DRAM;
    if (sharded)
        tensor->shard = (struct shard){SHARD_HEIGHT, shape, .cores.count = 1};
    return tensor_lay_out(tensor, &smoke->chip, error);
}

static bool read_risc(struct smoke *smoke, GError **error) {
    const struct smoke_riscs choices[] = {{RISC_BRISC, 1},  {RISC_NCRISC, 1}, SMOKE_COMPUTE,
                                          {RISC_TRISC0, 1}, {RISC_TRISC1, 1}, {RISC_TRISC2, 1}};
    const char *names[G_N_ELEMENTS(choices) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        names[i] = smoke_riscs_name(choices[i]);
        if (g_strcmp0(smoke->risc, names[i]) == 0)
            smoke->given_riscs = choices[i];
    }
    return !smoke->risc || smoke->given_riscs.count > 0 ||
           fail_unknown(error, "RISC", smoke->risc, names);
}

static bool read_fidelity(struct smoke *smoke, GError **error) {
    struct kernel by_default = {0};
    kernel_set_role(&by_default, ROLE_COMPUTE);
    const char *name = smoke->math_fidelity ?: fidelity_name(by_default.compute.math_fidelity);
    for (unsigned i = 0; FIDELITY_NAMES[i]; i++) {
        smoke->compute.math_fidelity = fidelity_of_name(i);
        if (g_str_equal(name, FIDELITY_NAMES[i]))
            return true;
    }
    return fail_unknown(error, "fidelity", name, FIDELITY_NAMES);
}

bool smoke_open(struct smoke *smoke, GError **error) {
    if (!read_risc(smoke, error) || !read_fidelity(smoke, error))
        return false;
    const char *device = smoke->options->device ? smoke->options->device : board_names()[0];
    const struct board *board = board_find(device);
    if (!board)
        return fail_unknown(error, "device", device, board_names());
    chip_init(&smoke->chip, board, board->grid);
    smoke->defines = g_ptr_array_new_with_free_func(g_free);
    if (!defines_override(smoke->defines, smoke->options->defines, error) ||
        !read_args(smoke, error) || !read_named_args(smoke, error) ||
        !declare_buffers(smoke, error) ||
        !declare_tensor(smoke, false, &smoke->interleaved, error) ||
        !declare_tensor(smoke, true, &smoke->sharded, error))
        return false;
    smoke->cache = cache_open(error);
    smoke->toolchain =
        smoke->cache ? toolchain_find(smoke->cache, smoke->options->cxx, error) : NULL;
    return smoke->toolchain != NULL;
}

void smoke_close(struct smoke *smoke) {
    g_clear_pointer(&smoke->toolchain, toolchain_free);
    g_clear_pointer(&smoke->cache, cache_close);
    list_clear_with(&smoke->program.cbs, g_free);
    g_clear_pointer(&smoke->interleaved, tensor_unref);
    g_clear_pointer(&smoke->sharded, tensor_unref);
    g_clear_pointer(&smoke->defines, g_ptr_array_unref);
    list_clear(&smoke->given_args);
    list_clear(&smoke->given_named_args);
}
