/* Builds a kernel from the draft's own text, and keeps each change that leaves fewer errors. */
#include "host/case/case.h"
#include "host/image/diagnose.h"
#include "host/image/image_build.h"
#include "host/tools/compile/blame.h"
#include "host/tools/compile/scan.h"
#include "host/tools/scaffold/draft.h"

enum { MOST_BUILDS = 60, MOST_ROW_BYTES = 1 << 16 };

/* They suit flags, counts and sizes. */
static const uint32_t USUAL_VALUES[] = {0, 1, 2, 32, 1024};

struct repair {
    struct draft *draft;
    struct draft_kernel *kernel;
    struct image_list *images;
    GError *error; /* of the draft as it stands; NULL once it builds */
    unsigned builds;
};

/* Not by images_build(), which cuts the compiler's messages short. */
static void build_images(const struct repair *repair, const struct program *program,
                         GError **error) {
    const struct smoke *smoke = repair->draft->smoke;
    const struct build_context context = {smoke->cache, smoke->toolchain};
    FOR_EACH (kernel, program->kernels) {
        const struct image_recipe recipe = {.chip = program->chip,
                                            .program = program,
                                            .kernel = kernel,
                                            .slot = repair->images->count};
        struct image *image = image_build(&context, &recipe, error);
        if (!image) {
            list_clear_with(repair->images, image_free);
            return;
        }
        list_add(repair->images, image);
    }
}

/* NULL if it built. */
static GError *build(struct repair *repair) {
    g_autofree char *path = g_build_filename(repair->draft->folder, "draft", NULL);
    g_autofree char *text = draft_write(repair->draft, repair->kernel);
    GError *error = NULL;
    repair->builds++;
    g_autoptr(TestCase) test_case =
        case_parse(path, text, strlen(text), repair->draft->smoke->options, &error);
    if (test_case)
        build_images(repair, test_case->programs.items[0], &error);
    return error;
}

static bool can_retry(const struct repair *repair) {
    return repair->error && error_status(repair->error) == CRADLE_BAD_INPUT &&
           repair->builds < MOST_BUILDS;
}

/* A draft that the case's reader refuses has the most. */
static unsigned count_errors(const GError *error) {
    g_autoptr(GPtrArray) lines = scan_all("(" DIAGNOSE_ERROR_LINE ")", error->message);
    return lines->len ?: UINT_MAX;
}

static bool rebuild_has_fewer_errors(struct repair *repair) {
    g_autoptr(GError) error = build(repair);
    if (error && count_errors(error) >= count_errors(repair->error))
        return false;
    g_error_free(repair->error);
    repair->error = g_steal_pointer(&error);
    return true;
}

/* Not one that the compiler never sees. */
static bool is_adjustable(const struct draft_argument *argument) {
    return argument->list <= LIST_NAMED_COMPILE_TIME && argument->use != USE_ACCESSOR;
}

static bool try_number(struct repair *repair, struct draft_argument *argument, uint32_t value) {
    const struct draft_argument before = *argument;
    g_autofree char *text = g_strdup_printf("%u", value);
    argument->use = USE_NUMBER;
    argument->value = g_intern_string(text);
    bool changed = before.use != USE_NUMBER || !g_str_equal(before.value, argument->value);
    if (changed && can_retry(repair) && rebuild_has_fewer_errors(repair))
        return true;
    *argument = before;
    return false;
}

static bool try_tensor(struct repair *repair, struct draft_tensor *tensor,
                       struct draft_tensor changed) {
    const struct draft_tensor before = *tensor;
    *tensor = changed;
    if (can_retry(repair) && rebuild_has_fewer_errors(repair))
        return true;
    *tensor = before;
    return false;
}

/* The two sides of a failed assertion: "the comparison reduces to '(2048 == 192)'". */
static struct word_list compared_numbers(const char *messages) {
    struct word_list numbers = {0};
    g_autofree char *comparison = scan_first("comparison reduces to '(.*)'", messages);
    g_autoptr(GPtrArray) words = scan_all("\\b(\\d+)\\b", comparison ?: "");
    for (unsigned i = 0; i < words->len; i++)
        list_add(&numbers, (uint32_t)g_ascii_strtoull(words->pdata[i], NULL, 10));
    return numbers;
}

static bool try_row_bytes(struct repair *repair, struct draft_tensor *tensor,
                          struct word_list numbers) {
    if (numbers.count != 2 ||
        (numbers.items[0] == DRAFT_PAGE_BYTES) == (numbers.items[1] == DRAFT_PAGE_BYTES))
        return false;
    struct draft_tensor changed = *tensor;
    changed.has_rows = true;
    changed.row_bytes = numbers.items[numbers.items[0] == DRAFT_PAGE_BYTES];
    return changed.row_bytes <= MOST_ROW_BYTES && try_tensor(repair, tensor, changed);
}

/* An assertion may be about a tensor's pages, or its memory. */
static bool fix_tensor(struct repair *repair) {
    AUTO_LIST struct word_list numbers = compared_numbers(repair->error->message);
    bool names_memory = strstr(repair->error->message, "is_dram") != NULL;
    FOR_EACH (argument, repair->kernel->arguments) {
        if (argument->use != USE_ACCESSOR && argument->use != USE_TENSOR)
            continue;
        struct draft_tensor moved = *argument->tensor;
        moved.in_l1 = true;
        if (try_row_bytes(repair, argument->tensor, numbers) ||
            (names_memory && !argument->tensor->in_l1 &&
             try_tensor(repair, argument->tensor, moved)))
            return true;
    }
    return false;
}

static bool is_among(const struct draft_argument *argument, GPtrArray *blamed) {
    g_autofree char *index = g_strdup_printf("%u", argument->index);
    return is_adjustable(argument) &&
           g_ptr_array_find_with_equal_func(blamed, argument->key ?: index, g_str_equal, NULL);
}

static bool fix_blamed_argument(struct repair *repair) {
    g_autoptr(GPtrArray) blamed = blame_arguments(repair->error->message, repair->kernel->text);
    AUTO_LIST struct word_list values = compared_numbers(repair->error->message);
    list_extend(&values, USUAL_VALUES, G_N_ELEMENTS(USUAL_VALUES));
    FOR_EACH (value, values) {
        FOR_EACH (argument, repair->kernel->arguments) {
            if (is_among(argument, blamed) && try_number(repair, argument, value))
                return true;
        }
    }
    return false;
}

static struct diagnosis diagnose(const struct repair *repair) {
    return diagnose_failure(repair->error->message, repair->kernel->text);
}

static bool fix_errors(struct repair *repair) {
    if (survey_errors(repair->draft, repair->kernel, repair->error->message)) {
        g_error_free(repair->error);
        repair->error = build(repair);
        return true;
    }
    struct diagnosis diagnosis = diagnose(repair);
    g_free(diagnosis.cause);
    return diagnosis.blames_values && (fix_tensor(repair) || fix_blamed_argument(repair));
}

bool draft_build(struct draft *draft, struct draft_kernel *kernel, struct image_list *images,
                 GError **error) {
    struct repair repair = {draft, kernel, images, .builds = kernel->problem ? MOST_BUILDS : 0};
    g_clear_pointer(&kernel->problem, g_free);
    repair.error = build(&repair);
    while (can_retry(&repair) && fix_errors(&repair)) {
    }
    if (repair.error && error_status(repair.error) != CRADLE_BAD_INPUT) {
        g_propagate_error(error, repair.error);
        return false;
    }
    kernel->problem = repair.error ? diagnose(&repair).cause : NULL;
    g_clear_error(&repair.error);
    return true;
}
