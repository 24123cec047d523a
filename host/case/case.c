/* A case from its file: the keys at the top, and the order in which the sections are read. */
#include <errno.h>
#include <stdio.h>

#include "host/base/text.h"
#include "host/case/overrides.h"
#include "host/case/sections.h"
#include "host/model/program/listed.h"

enum { FORMAT_VERSION = 1, MAX_PROGRAMS = 256 };

#define PROGRAM_KEYS "cbs", "semaphores", "kernels", "stand_ins"

#define NOTE_KEYS "version", "description", "$schema", "anchors", "constants", "waivers", "device"
#define TELLING_KEYS                                                                               \
    "grid", "kernel_paths", "include_paths", "tensors", PROGRAM_KEYS, "programs",                  \
        "expected_findings", "instruction_limit", "l1_small_size", "worker_l1_size"

static const char *const CASE_KEYS[] = {NOTE_KEYS, TELLING_KEYS, NULL};
const char *const CASE_NOTE_KEYS[] = {NOTE_KEYS, NULL};
const char *const CASE_DISTINCTIVE_KEYS[] = {TELLING_KEYS, NULL};

/* Comes first, since a later version may have keys that this one would call unknown. */
static bool check_version(const struct reader *reader) {
    const struct item *item = item_get(reader->root, "version");
    int64_t version = FORMAT_VERSION;
    return read_integer(reader, item, INT64_MIN, INT64_MAX, &version) &&
           (version == FORMAT_VERSION ||
            refuse(reader, item, "this Cradle reads cases of version %d, not %s", FORMAT_VERSION,
                   item->text));
}

static void define_constant(const struct reader *reader, const char *name, int64_t value) {
    g_hash_table_insert(reader->scope.constants, (char *)name, g_memdup2(&value, sizeof value));
}

static bool parse_grid(const char *text, const struct board *board, struct xy *size,
                       GError **error) {
    g_auto(GStrv) parts = g_strsplit_set(text, "xX,", -1);
    guint64 width = 0, height = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, board->widest_grid.x, &width, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, board->widest_grid.y, &height, NULL))
        return fail_input(error, "--grid takes WxH, from 1x1 to %ux%u on the %s, not '%s'",
                          board->widest_grid.x, board->widest_grid.y, board->name, text);
    *size = (struct xy){(uint8_t)width, (uint8_t)height};
    return true;
}

static bool read_grid(const struct reader *reader, const struct board *board, struct xy *size) {
    if (reader->options->grid)
        return parse_grid(reader->options->grid, board, size, reader->error);
    const struct item *grid = item_get(reader->root, "grid");
    if (!check_length(reader, grid, 2, 2))
        return false;
    uint32_t width = board->grid.x, height = board->grid.y;
    if (grid && (!read_unsigned(reader, &grid->children[0], 1, board->widest_grid.x, &width) ||
                 !read_unsigned(reader, &grid->children[1], 1, board->widest_grid.y, &height)))
        return false;
    *size = (struct xy){(uint8_t)width, (uint8_t)height};
    return true;
}

/* A grid that needs the case's constants, or has an error to report later, gets no names. */
static void define_board_names(const struct reader *reader, const struct board *board) {
    define_constant(reader, "dram_alignment", board->dram_alignment);
    struct reader silent = *reader;
    silent.error = NULL;
    struct xy grid = {0};
    if (read_grid(&silent, board, &grid)) {
        define_constant(reader, "grid_width", grid.x);
        define_constant(reader, "grid_height", grid.y);
    }
}

static GPtrArray *constant_names(const struct item *map) {
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH_ITEM (entry, map)
        g_ptr_array_add(names, (char *)g_intern_string(entry->key));
    return names;
}

static bool read_overrides(const struct reader *reader, const struct item *constants,
                           struct override_list *overrides) {
    if (!overrides_parse(reader->options->set, overrides, reader->error))
        return false;
    FOR_EACH (override, *overrides) {
        if (overrides_find(*overrides, override.name)->value != override.value)
            return fail_input(reader->error,
                              "--set gives %s several values: only 'cradle test' runs each",
                              override.name);
    }
    g_autoptr(GPtrArray) names = constant_names(constants);
    g_autofree char *owner = g_strdup_printf("%s has no", reader->test_case->path);
    return overrides_check_names(*overrides, names, owner, reader->error);
}

static bool read_constants(const struct reader *reader, const struct board *board,
                           const struct item *map) {
    if (reader->options->grid && !read_grid(reader, board, &(struct xy){0}))
        return false;
    define_board_names(reader, board);
    AUTO_LIST struct override_list overrides = {0};
    if (!check_type(reader, map, ITEM_MAP) || !read_overrides(reader, map, &overrides))
        return false;
    FOR_EACH_ITEM (entry, map) {
        const char *name = entry->key;
        if (!*name || name[text_identifier_length(name)])
            return refuse(reader, entry,
                          "'%s' cannot name a constant: use letters, digits and "
                          "underscores",
                          name);
        if (expression_reserves(name))
            return refuse(reader, entry, "'%s' already has a meaning in expressions", name);
        const struct override *override = overrides_find(overrides, name);
        int64_t value = override ? override->value : 0;
        if (!override && !read_integer(reader, entry, INT64_MIN, INT64_MAX, &value))
            return false;
        define_constant(reader, name, value);
    }
    return true;
}

static bool read_board(const struct reader *reader, const struct board **board) {
    const struct item *device = item_get(reader->root, "device");
    const char *chosen = reader->options->device;
    unsigned position = 0;
    if (!read_word(reader, device, board_names(), &position))
        return false;
    *board = board_find(chosen ? chosen : device ? board_names()[position] : "p150");
    if (*board)
        return true;
    g_autofree char *choices = g_strjoinv(", ", (char **)board_names());
    return fail_input(reader->error, "--device: unknown board '%s'; the choices are: %s", chosen,
                      choices);
}

static bool divide_l1(const struct reader *reader, struct chip *chip) {
    const struct item *worker = item_get(reader->root, "worker_l1_size");
    const struct item *small = item_get(reader->root, "l1_small_size");
    unsigned worker_bytes = 0, small_bytes = 0;
    return read_unsigned(reader, worker, 0, UINT32_MAX, &worker_bytes) &&
           read_unsigned(reader, small, 0, UINT32_MAX, &small_bytes) &&
           (!worker ||
            chip_set_worker_l1_size(chip, worker_bytes, worker->origin, reader->error)) &&
           (!small || chip_set_l1_small_size(chip, small_bytes, small->origin, reader->error));
}

static bool read_chip(const struct reader *reader, const struct board *board) {
    struct xy grid = {0};
    if (!read_grid(reader, board, &grid))
        return false;
    chip_init(&reader->test_case->chip, board, grid);
    if (!divide_l1(reader, &reader->test_case->chip))
        return false;
    allocator_init(&reader->test_case->allocator, &reader->test_case->chip);
    return true;
}

/* A program that lists no tensor may use any. */
static void list_tensors(struct program *program, struct case_tensor_list tensors) {
    bool any_unlisted = false;
    FOR_EACH (entry, tensors)
        any_unlisted |= entry->is_unlisted;
    FOR_EACH (entry, tensors) {
        if (any_unlisted && !entry->is_unlisted)
            program_list_tensor(program, entry->tensor);
    }
}

static bool read_program(const struct reader *reader, const struct item *map) {
    struct program *program = program_new(&reader->test_case->chip);
    list_add(&reader->test_case->programs, program);
    list_tensors(program, reader->test_case->tensors);
    return read_cbs(reader, item_get(map, "cbs"), program) &&
           read_semaphores(reader, item_get(map, "semaphores"), program) &&
           read_kernels(reader, item_get(map, "kernels"), program) &&
           read_stand_ins(reader, item_get(map, "stand_ins"), program) &&
           require_key(reader, map, "kernels") &&
           check_length(reader, item_get(map, "kernels"), 1, MAX_RISCS);
}

static bool read_programs(const struct reader *reader) {
    const struct item *programs = item_get(reader->root, "programs");
    if (!programs)
        return read_program(reader, reader->root);
    for (const char *const *key = NAMES(PROGRAM_KEYS); *key; key++) {
        if (item_get(reader->root, *key))
            return refuse(reader, item_get(reader->root, *key),
                          "the case has 'programs', so '%s' belongs inside each of them", *key);
    }
    if (!check_length(reader, programs, 1, MAX_PROGRAMS))
        return false;
    FOR_EACH_ITEM (entry, programs) {
        if (!check_keys(reader, entry, NAMES(PROGRAM_KEYS), 0) || !read_program(reader, entry))
            return false;
    }
    return true;
}

static bool expects_sanitizer(const struct test_case *test_case) {
    FOR_EACH (pattern, test_case->expected_findings) {
        if (finding_kind_needs_sanitizer(pattern.kind))
            return true;
    }
    return false;
}

static bool read_case(const struct reader *reader) {
    const struct item *root = reader->root;
    if (root->type == ITEM_NULL)
        return refuse(reader, root, "the case is empty");
    if (root->type != ITEM_MAP)
        return refuse(reader, root, "a case is a map of keys such as 'tensors' and 'kernels'");
    const struct board *board;
    int64_t limit = 0;
    if (!check_version(reader) || !check_keys(reader, root, CASE_KEYS, 0) ||
        !check_type(reader, item_get(root, "description"), ITEM_SCALAR) ||
        !read_board(reader, &board) ||
        !read_constants(reader, board, item_get(root, "constants")) ||
        !read_integer(reader, item_get(root, "instruction_limit"), 1, INT64_MAX, &limit))
        return false;
    reader->test_case->instruction_limit = (uint64_t)limit;
    return read_chip(reader, board) && check_search_paths(reader) &&
           read_tensors(reader, item_get(root, "tensors")) && read_programs(reader) &&
           read_finding_patterns(reader);
}

void case_free(struct test_case *test_case) {
    if (!test_case)
        return;
    list_clear_with(&test_case->programs, program_unref);
    list_clear_with(&test_case->tensors, case_tensor_free);
    list_clear(&test_case->expected_findings);
    list_clear(&test_case->waivers);
    allocator_clear(&test_case->allocator);
    g_free(test_case);
}

struct test_case *case_parse(const char *path, const char *bytes, size_t size,
                             const cradle_options *options, GError **error) {
    g_autoptr(TestCase) test_case = g_new0(struct test_case, 1);
    test_case->path = g_intern_string(path);
    g_autoptr(Document) document = document_parse(test_case->path, bytes, size, error);
    if (!document)
        return NULL;
    g_autoptr(GHashTable) constants = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autofree char *folder = g_path_get_dirname(path);
    uint64_t steps = 0;
    struct reader reader = {test_case, options, folder, &document->root, {.constants = constants},
                            &steps,    error};
    if (!read_case(&reader))
        return NULL;
    test_case->sanitize = options_sanitize(options) || expects_sanitizer(test_case);
    return g_steal_pointer(&test_case);
}

/* Reads one byte past the limit and no more, since the file may be endless. */
static char *read_bytes(const char *path, size_t *size, GError **error) {
    g_autofree char *bytes = g_malloc(MAX_DOCUMENT_BYTES + 1);
    FILE *file = fopen(path, "rbe");
    *size = file ? fread(bytes, 1, MAX_DOCUMENT_BYTES + 1, file) : 0;
    int cause = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (cause == 0)
        return g_steal_pointer(&bytes);
    fail_at(error, (struct origin){path, 0}, "cannot read it: %s", g_strerror(cause));
    return NULL;
}

struct test_case *case_load(const char *path, const cradle_options *options, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = read_bytes(path, &size, error);
    return bytes ? case_parse(path, bytes, size, options, error) : NULL;
}

GPtrArray *case_constant_names(const char *path) {
    size_t size = 0;
    g_autofree char *bytes = read_bytes(path, &size, NULL);
    g_autoptr(Document) document =
        bytes ? document_parse(g_intern_string(path), bytes, size, NULL) : NULL;
    if (!document || document->root.type != ITEM_MAP)
        return NULL;
    const struct item *constants = item_get(&document->root, "constants");
    return !constants || constants->type == ITEM_MAP ? constant_names(constants) : NULL;
}
