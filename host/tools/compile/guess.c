#include "host/tools/compile/guess.h"

#include "host/image/diagnose.h"
#include "host/image/image_build.h"
#include "host/tools/compile/blame.h"
#include "host/tools/compile/scan.h"
#include "host/tools/compile/spec_guess.h"

enum { PLACEHOLDER_COUNT = 256, MOST_ATTEMPTS = 32 };

/*
 * 2 is at once a count, a divisor, a power of two, a buffer's index, an element's size, and an
 * accessor's word for an interleaved tensor in DRAM. The others suit sizes, flags and modes.
 */
static const uint32_t PLACEHOLDERS[] = {2, 32, 1, 0, 1024};

struct candidate_value_list LIST_OF(uint32_t);

struct guess_state {
    const struct smoke *smoke;
    const struct image_recipe *recipe;
    struct kernel *kernel; /* the recipe's */
    const char *source;
    const char *source_and_headers;
    unsigned attempts;

    struct smoke_riscs riscs;

    struct image_list images; /* of the last attempt, as far as it came */
    GError *error;            /* of the best guess so far */
    unsigned built;           /* how many images that one gave */
};

static struct named_arg *find_named(struct named_arg_list args, const char *name) {
    for (unsigned i = 0; i < args.count; i++) {
        if (g_str_equal(args.items[i].name, name))
            return &args.items[i];
    }
    return NULL;
}

/* Returns whether the text asks for a name that the kernel did not have. */
static bool add_named_args(const struct guess_state *state, const char *text) {
    struct named_arg_list *args = &state->kernel->named_compile_time_args;
    unsigned known = args->count;
    g_autoptr(GPtrArray) names = scan_all(SCAN_NAMED_ARG, text);
    for (unsigned i = 0; i < names->len; i++) {
        struct named_arg arg = {(char *)g_intern_string(names->pdata[i]), PLACEHOLDERS[0]};
        if (!find_named(*args, arg.name))
            list_add(args, arg);
    }
    return args->count > known;
}

/* Where an argument's value is kept; NULL if the user gave it. Valid until the next attempt. */
static uint32_t *placeholder(const struct guess_state *state, const char *argument) {
    const struct kernel *kernel = state->kernel;
    guint64 index = 0;
    if (g_ascii_string_to_unsigned(argument, 10, 0, PLACEHOLDER_COUNT - 1, &index, NULL))
        return state->smoke->args ? NULL : &kernel->compile_time_args.items[index];
    struct named_arg *arg = find_named(kernel->named_compile_time_args, argument);
    return arg && !find_named(state->smoke->given_named_args, argument) ? &arg->value : NULL;
}

static void fill(const struct guess_state *state, uint32_t value) {
    const struct kernel *kernel = state->kernel;
    for (unsigned i = 0; !state->smoke->args && i < PLACEHOLDER_COUNT; i++)
        kernel->compile_time_args.items[i] = value;
    struct named_arg_list named = kernel->named_compile_time_args;
    for (unsigned i = state->smoke->given_named_args.count; i < named.count; i++)
        named.items[i].value = value;
}

static bool succeeded(const struct guess_state *state) {
    return state->images.count == state->riscs.count;
}

static void build_images(struct guess_state *state, GError **error) {
    struct build_context build = {state->smoke->cache, state->smoke->toolchain};
    list_clear_with(&state->images, image_free);
    while (!succeeded(state) && !*error) {
        state->kernel->risc = state->riscs.first + state->images.count;
        struct image *image = image_build(&build, state->recipe, error);
        if (image)
            list_add(&state->images, image);
    }
}

static struct spec_guess spec_guess_of(const struct guess_state *state) {
    return (struct spec_guess){state->smoke, state->kernel, state->source_and_headers,
                               PLACEHOLDERS[0]};
}

static bool add_what_is_missing(const struct guess_state *state, const char *messages) {
    const struct spec_guess guess = spec_guess_of(state);
    return add_named_args(state, messages) || spec_guess_fix(&guess, messages);
}

/* NULL if it built. Metal 2.0's names, and a helper's named arguments, appear only in errors. */
static GError *attempt(struct guess_state *state) {
    GError *error = NULL;
    do {
        g_clear_error(&error);
        state->attempts++;
        build_images(state, &error);
    } while (error && state->attempts < MOST_ATTEMPTS &&
             add_what_is_missing(state, error->message));
    return error;
}

static bool blames_values(const struct guess_state *state, const GError *error) {
    struct diagnosis diagnosis = diagnose_failure(error->message, state->source);
    g_free(diagnosis.cause);
    return error_status(error) == CRADLE_BAD_INPUT && diagnosis.blames_values;
}

static bool worth_retrying(const struct guess_state *state) {
    return !succeeded(state) && state->attempts < MOST_ATTEMPTS &&
           blames_values(state, state->error);
}

static bool has_fewer_errors(const GError *error, const GError *earlier) {
    g_autoptr(GPtrArray) before = scan_all("(" DIAGNOSE_ERROR_LINE ")", earlier->message);
    g_autoptr(GPtrArray) after = scan_all("(" DIAGNOSE_ERROR_LINE ")", error->message);
    for (unsigned i = 0; i < after->len; i++) {
        if (!g_ptr_array_find_with_equal_func(before, after->pdata[i], g_str_equal, NULL))
            return false;
    }
    return after->len < before->len;
}

/*
 * Takes the error, and keeps it if it shows progress: it is a later thread's, or it has fewer
 * errors and none in a new place.
 */
static bool keep_if_better(struct guess_state *state, GError *error) {
    g_autoptr(GError) owned = error;
    if (state->images.count < state->built ||
        (state->images.count == state->built && !has_fewer_errors(error, state->error)))
        return false;
    g_error_free(state->error);
    state->error = g_steal_pointer(&owned);
    state->built = state->images.count;
    return true;
}

static bool try_value(struct guess_state *state, const char *argument, uint32_t value) {
    uint32_t *place = placeholder(state, argument);
    if (!place || *place == value || !worth_retrying(state))
        return false;
    uint32_t before = *place;
    *place = value;
    GError *error = attempt(state);
    if (!error || keep_if_better(state, error))
        return true;
    *placeholder(state, argument) = before;
    return false;
}

/* An error may show what it wanted: "the comparison reduces to '(2 == 64)'", or a bool. */
static struct candidate_value_list candidates(const char *messages) {
    struct candidate_value_list values = {0};
    if (strstr(messages, "to 'bool' [-Wnarrowing]"))
        list_add(&values, true);
    g_autofree char *comparison = scan_first("comparison reduces to '(.*)'", messages);
    g_autoptr(GPtrArray) numbers = scan_all("\\b(\\d+)\\b", comparison ? comparison : "");
    for (unsigned i = 0; i < numbers->len; i++) {
        uint32_t value = (uint32_t)g_ascii_strtoull(numbers->pdata[i], NULL, 10);
        if (value > PLACEHOLDERS[0])
            list_add(&values, value);
    }
    for (size_t i = 1; i < G_N_ELEMENTS(PLACEHOLDERS); i++)
        list_add(&values, PLACEHOLDERS[i]);
    return values;
}

static bool fix_first_error(struct guess_state *state) {
    g_autoptr(GPtrArray) arguments =
        blame_arguments(state->error->message, state->source_and_headers);
    struct candidate_value_list values = candidates(state->error->message);
    bool fixed = false;
    FOR_EACH (value, values) {
        for (unsigned i = 0; !fixed && i < arguments->len; i++)
            fixed = try_value(state, arguments->pdata[i], value);
    }
    list_clear(&values);
    return fixed;
}

/* For errors that lead back to no argument in particular. */
static void try_uniform_values(struct guess_state *state) {
    const struct smoke *smoke = state->smoke;
    bool all_given = smoke->args &&
                     state->kernel->named_compile_time_args.count == smoke->given_named_args.count;
    if (all_given || succeeded(state) || !blames_values(state, state->error))
        return;
    for (size_t i = 1; !succeeded(state) && i < G_N_ELEMENTS(PLACEHOLDERS); i++) {
        fill(state, PLACEHOLDERS[i]);
        g_autoptr(GError) error = attempt(state);
    }
}

struct image_list guess_and_build(const struct smoke *smoke, const struct image_recipe *recipe,
                                  struct kernel *kernel, struct smoke_riscs riscs,
                                  const char *source, GError **error) {
    list_extend(&kernel->compile_time_args, smoke->given_args.items, smoke->given_args.count);
    while (!smoke->args && kernel->compile_time_args.count < PLACEHOLDER_COUNT)
        list_add(&kernel->compile_time_args, 0);
    list_extend(&kernel->named_compile_time_args, smoke->given_named_args.items,
                smoke->given_named_args.count);
    g_autofree char *text = scan_read_with_headers(kernel->path, NULL) ?: g_strdup("");
    struct guess_state state = {smoke,         recipe, kernel, source, .source_and_headers = text,
                                .riscs = riscs};
    const struct spec_guess guess = spec_guess_of(&state);
    add_named_args(&state, text);
    if (!spec_guess_start(&guess, error))
        return state.images;
    fill(&state, PLACEHOLDERS[0]);
    state.error = attempt(&state);
    state.built = state.images.count;
    while (worth_retrying(&state) && fix_first_error(&state)) {
    }
    try_uniform_values(&state);
    if (succeeded(&state)) {
        g_clear_error(&state.error);
    } else {
        g_propagate_error(error, state.error);
        list_clear_with(&state.images, image_free);
    }
    return state.images;
}
