/* Profiles a case on unoptimised images, and turns the instructions' counts into lines'. */
#include "host/analysis/profile/profile.h"
#include "host/base/files.h"
#include "host/base/numbers.h"
#include "host/case/run.h"
#include "host/image/code/code.h"
#include "host/model/program/kernel_source.h"
#include "host/tools/coverage/coverage.h"

/*
 * Unoptimised code takes more stack and more instructions, and neither should be why it stops. A
 * fault's event holds all of local RAM and must stay under 16 KiB, so only a run that raises none
 * can have more.
 */
#define USUAL_LOCAL_RAM_BYTES (15 * KIB)
#define MOST_LOCAL_RAM_BYTES (60 * KIB)
enum { BUDGET_FACTOR = 64, FRAME_POINTER = 8 /* s0 */ };

/* A line in one copy of its function: an instance of a template, or one call that is inlined. */
struct line_copy {
    struct frame frame;
    uint64_t count;
};

/* The first `depth` frames, which are the innermost, do not count. */
static char *copy_name(uint32_t function, struct frame_list frames, unsigned depth) {
    GString *name = g_string_new(NULL);
    g_string_printf(name, "%x", function);
    for (unsigned i = depth; i < frames.count; i++)
        g_string_append_printf(name, " %p:%u", (void *)frames.items[i].file, frames.items[i].line);
    return g_string_free(name, FALSE);
}

static struct line_copy *find_or_add_copy(GHashTable *copies, char *name, struct frame frame) {
    struct line_copy *copy = g_hash_table_lookup(copies, name);
    if (!copy) {
        copy = g_memdup2(&(struct line_copy){frame, 0}, sizeof *copy);
        g_hash_table_insert(copies, g_strdup(name), copy);
    }
    return copy;
}

/*
 * In a lambda, GCC gives every load of a captured variable the line of its first use, which may be
 * in a branch that is not taken. A statement that does anything has other instructions too.
 */
static bool may_load_capture(const struct image *image, struct frame_list frames, uint32_t start,
                             uint32_t end) {
    if (frames.count == 0 || !g_str_equal(frames.items[0].function, "operator()"))
        return false;
    /* Unless the lambda is inlined, a capture is not in its frame, so this is `return local;`. */
    if (frames.count == 1 && end - start == INSTRUCTION_BYTES &&
        rv32_rs1(code_word(image, start)) == FRAME_POINTER)
        return false;
    for (uint32_t pc = start; pc < end; pc += INSTRUCTION_BYTES) {
        enum opcode opcode = rv32_opcode(code_word(image, pc));
        if (opcode != OP_LOAD && (opcode != OP_IMMEDIATE || pc == start))
            return false;
    }
    return true;
}

/*
 * A copy's code may lie in several pieces, as a loop's heading does. Its count is that of the piece
 * that was entered most: later instructions may belong to a loop in a call that is inlined there.
 * `counters` is NULL if the image did not run.
 */
static void add_lines(struct coverage *coverage, const struct image *image,
                      const struct counter *counters) {
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    AUTO_LIST struct line_start_list starts = image_line_starts(image);
    for (unsigned i = 0; i < starts.count; i++) {
        const struct line_start start = starts.items[i];
        size_t word = (start.address - image->code.address) / INSTRUCTION_BYTES;
        uint64_t times = counters ? counters[word].times : 0;
        AUTO_LIST struct frame_list frames = {0};
        image_frames_at(image, start.address, &frames);
        if (i + 1 < starts.count &&
            may_load_capture(image, frames, start.address, starts.items[i + 1].address))
            continue;
        GPtrArray *here = g_ptr_array_new();
        for (unsigned depth = 0; depth < frames.count; depth++) {
            g_autofree char *name = copy_name(start.function, frames, depth);
            struct line_copy *copy = find_or_add_copy(copies, name, frames.items[depth]);
            bool enters = !g_ptr_array_find(before, copy, NULL) || copy->count == 0;
            copy->count = MAX(copy->count, enters ? times : 0);
            g_ptr_array_add(here, copy);
        }
        g_ptr_array_unref(before);
        before = here;
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, copies);
    for (struct line_copy *copy; g_hash_table_iter_next(&each, NULL, (void **)&copy);)
        coverage_add_line(coverage, copy->frame.file, copy->frame.line, copy->count);
}

static bool lies_under(const char *path, const char *folder) {
    g_autofree char *whole = path_resolve(path), *top = path_resolve(folder);
    return path_is_under(whole, top);
}

/* A kernel uses little of upstream's libraries, and the rest of those would swamp the total. */
static void add_sources(struct coverage *coverage, const struct listing *listing) {
    g_autofree char *folder = g_path_get_dirname(listing->kernel->path);
    for (unsigned i = 0; i < listing->image->sources->len; i++) {
        const char *path = listing->image->sources->pdata[i];
        if (!upstream_home() || !lies_under(path, upstream_home()) || lies_under(path, folder))
            coverage_add_source(coverage, path);
    }
}

/* What may have ended a launch early, but is not among the other's findings; or NULL. */
static const struct finding *error_only_in(const cradle_report *report,
                                           const cradle_report *other) {
    bool shared[KIND_COUNT] = {[KIND_MISMATCH] = true, [KIND_CODE_SIZE] = true};
    FOR_EACH (finding, other->findings)
        shared[finding->kind] |= !finding->warning;
    FOR_EACH (finding, report->findings) {
        if (!finding->warning && !shared[finding->kind] &&
            !finding_kind_needs_sanitizer(finding->kind))
            return finding;
    }
    return NULL;
}

/*
 * With an error of its own, the run stopped early. Without one that the real run had, it went on
 * where that stopped, and gives only which lines have code.
 */
static bool count_lines(struct coverage *coverage, struct listing_list listings,
                        const cradle_report *report, const cradle_report *real, GError **error) {
    const struct finding *added = error_only_in(report, real);
    const struct finding *lost = added ? NULL : error_only_in(real, report);
    FOR_EACH (listing, listings) {
        if (listing->kernel->risc == RISC_STAND_IN)
            continue;
        add_sources(coverage, listing);
        add_lines(coverage, listing->image, lost ? NULL : listing->counters);
    }
    if (report->error)
        return fail_broken(error, "%s", report->error->message);
    if (lost)
        return fail_broken(error,
                           "none are counted, since its %s does not recur without optimisation",
                           KIND_NAMES[lost->kind]);
    g_autofree char *text = added ? report_finding_text(report, added, 0) : NULL;
    return !added || fail_broken(error, "it fails without optimisation:\n%s", text);
}

static struct build *build_unoptimized(const struct test_case *test_case,
                                       const cradle_options *options, GError **error) {
    const struct image_recipe common = {
        .chip = &test_case->chip, .cxx = options->cxx, .unoptimized = true};
    AUTO_LIST struct tensor_list tensors = allocator_tensors(&test_case->allocator);
    struct build *build = build_new(test_case->programs, tensors, common, error);
    if (!build)
        g_prefix_error(error, "it does not build without optimisation:\n");
    return build;
}

/* With no entries, which only a disassembly needs. */
static void add_listings(struct listing_list *listings, const struct build *build) {
    FOR_EACH (map, build->maps) {
        for (unsigned i = 0; i < map->program->kernels.count; i++) {
            const struct listing listing = {.chip = map->chip,
                                            .kernel = map->program->kernels.items[i],
                                            .image = map->images.items[i]};
            list_add(listings, g_memdup2(&listing, sizeof listing));
        }
    }
}

static bool needs_more_stack(const cradle_report *report, const cradle_report *real) {
    const struct finding *added = error_only_in(report, real);
    return added && added->kind == KIND_STACK_OVERFLOW && real->waived_count == 0 &&
           real->findings.count == report_warning_count(real);
}

/* `board` is the case's own copy. */
static bool run_counted(struct coverage *coverage, const struct test_case *test_case,
                        struct board *board, uint32_t local_ram_bytes,
                        const cradle_options *options, const cradle_report *real, GError **error) {
    for (unsigned risc = 0; risc < RISCS_PER_CORE; risc++)
        board->local_ram_bytes[risc] = local_ram_bytes;
    g_autoptr(Build) build = build_unoptimized(test_case, options, error);
    if (!build)
        return false;
    g_auto(ListingList) listings = {0};
    add_listings(&listings, build);
    struct profiler profiler = {.listings = listings, .core = EVERY_CORE};
    const struct observer observer = profiler_observer(&profiler);
    g_autoptr(cradle_report) report = case_execute_quietly(test_case, build, options, &observer);
    if (local_ram_bytes < MOST_LOCAL_RAM_BYTES && needs_more_stack(report, real))
        return run_counted(coverage, test_case, board, MOST_LOCAL_RAM_BYTES, options, real, error);
    return count_lines(coverage, listings, report, real, error);
}

static uint64_t raised(uint64_t limit) {
    return MIN(limit, UINT64_MAX / BUDGET_FACTOR) * BUDGET_FACTOR;
}

bool coverage_add_run(struct coverage *coverage, const cradle_report *real,
                      const cradle_options *options, GError **error) {
    cradle_options plain = *options;
    if (real->findings.count == report_warning_count(real)) { /* so no check stopped it */
        plain.no_sanitize = true;
        plain.sanitize = plain.strict = false;
    }
    plain.stats = plain.hash_tensors = false;
    plain.trace_path = plain.html_path = NULL;
    plain.instruction_limit = raised(options->instruction_limit);
    g_autoptr(TestCase) test_case = case_load(real->case_path, &plain, error);
    if (!test_case)
        return false;
    test_case->instruction_limit = raised(test_case->instruction_limit);
    struct board board = *test_case->chip.board;
    test_case->chip.board = &board;
    return run_counted(coverage, test_case, &board, USUAL_LOCAL_RAM_BYTES, &plain, real, error);
}
