#include "host/tools/compile/smoke.h"
#include "host/model/program/finding_kind.h"

#include "host/image/audit.h"
#include "host/image/code/refusals.h"
#include "host/image/compiler.h"
#include "host/image/diagnose.h"
#include "host/model/program/spec.h"
#include "host/tools/compile/guess.h"
#include "host/tools/compile/scan.h"

static struct smoke_riscs choose_riscs(const struct smoke *smoke, const char *path) {
    if (smoke->given_riscs.count > 0)
        return smoke->given_riscs;
    g_autofree char *text = scan_read_with_headers(path, NULL);
    if (text && scan_is_compute(text))
        return SMOKE_COMPUTE;
    g_autofree char *name = g_path_get_basename(path);
    return (struct smoke_riscs){strstr(name, "writer") ? RISC_BRISC : RISC_NCRISC, 1};
}

static void record_failure(struct smoke_verdict *verdict, enum cradle_status status,
                           const char *messages, const char *source) {
    static const enum smoke_outcome OUTCOMES[] = {[FAILURE_NEEDS_INPUT] = SMOKE_NEEDS_INPUT,
                                                  [FAILURE_UNSUPPORTED] = SMOKE_UNSUPPORTED,
                                                  [FAILURE_OUT_OF_SCOPE] = SMOKE_OUT_OF_SCOPE,
                                                  [FAILURE_OWN] = SMOKE_ERROR};
    struct diagnosis diagnosis = diagnose_failure(messages, source);
    verdict->status = status;
    verdict->outcome = verdict->status == CRADLE_BROKEN ? SMOKE_ERROR : OUTCOMES[diagnosis.failure];
    verdict->cause = diagnosis.cause;
    /* A tree is expected to hold multi-chip kernels. */
    if (verdict->outcome == SMOKE_OUT_OF_SCOPE && !verdict->named)
        verdict->status = CRADLE_PASS;
}

static void add_illegal(GPtrArray *messages, const struct smoke_verdict *verdict,
                        const struct image *image, uint32_t address, const char *why) {
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(image, address, &frames);
    const struct frame *frame = frames.items;
    g_autofree char *place = frames.count > 0 ? g_strdup_printf("%s:%u", frame->file, frame->line)
                                              : g_strdup(verdict->path);
    g_autofree char *message =
        g_strdup_printf("%s: %s: %s\n", place, KIND_NAMES[KIND_ILLEGAL_INSTRUCTION], why);
    strlist_add_once(messages, message);
}

static void record_image(struct smoke_verdict *verdict, const struct image *image,
                         const struct board *board, GPtrArray *messages) {
    g_ptr_array_extend(verdict->sources, image->sources, NULL, NULL);
    verdict->code_bytes += image->code_bytes;
    verdict->data_bytes = MAX(verdict->data_bytes, image->data.size);
    strlist_add_once(messages, image->warnings);
    AUTO_LIST struct instruction_list lacking = audit_image(image, board);
    for (unsigned i = 0; i < lacking.count && i < AUDIT_MOST_SHOWN; i++) {
        const struct instruction *instruction = &lacking.items[i];
        g_autofree char *why = audit_describe(instruction, board);
        add_illegal(messages, verdict, image, instruction->address, why);
        verdict->outcome = SMOKE_ERROR;
        verdict->status = CRADLE_FAIL;
        if (!verdict->cause)
            verdict->cause = g_steal_pointer(&why);
    }
}

/* It builds, and a run would stop only if it got to one of those calls. */
static void record_refusals(struct smoke_verdict *verdict, const struct image *image,
                            GPtrArray *messages) {
    g_autofree char *refusals = refusals_describe(image, verdict->path);
    if (!refusals)
        return;
    strlist_add_once(messages, refusals);
    if (verdict->outcome == SMOKE_COMPILES)
        record_failure(verdict, CRADLE_BAD_INPUT, refusals, "");
}

/* What several threads say is said once. */
static void record_images(struct smoke_verdict *verdict, struct image_list images,
                          const struct board *board) {
    g_autoptr(GPtrArray) messages = strlist_new();
    verdict->sources = g_ptr_array_new();
    FOR_EACH (image, images)
        record_image(verdict, image, board, messages);
    FOR_EACH (image, images)
        record_refusals(verdict, image, messages);
    verdict->messages = g_strjoinv("", (char **)strlist_vector(messages));
}

/* A helper in another folder may be all that includes the compute API. */
static bool turns_out_compute(const struct smoke *smoke, const struct smoke_verdict *verdict,
                              const GError *error) {
    g_autofree char *header = scan_first("(api/compute/)", error->message);
    return header && smoke->given_riscs.count == 0 && !risc_is_trisc(verdict->riscs.first);
}

void smoke_guess_clear(struct kernel *guess) {
    list_clear(&guess->compile_time_args);
    list_clear(&guess->named_compile_time_args);
    g_clear_pointer(&guess->spec, kernel_spec_unref);
}

/* Returns false if it is to be tried again, for the RISCs that the verdict now has. */
static bool test_on_riscs(const struct smoke *smoke, struct smoke_verdict *verdict) {
    struct kernel kernel = {
        .path = verdict->path,
        .origin = {.file = g_intern_string(verdict->path)},
        .noc = verdict->riscs.first == RISC_BRISC, /* as for `config: writer` and `reader` */
        .compute = smoke->compute,
        .cores.count = 1,
        .defines = smoke->defines,
        .include_paths = smoke->options->include_paths,
    };
    struct image_recipe recipe = {
        .chip = &smoke->chip, .program = &smoke->program, .kernel = &kernel};
    g_autofree char *source = scan_read(verdict->path);
    g_autoptr(GError) error = NULL;
    struct image_list images =
        guess_and_build(smoke, &recipe, &kernel, verdict->riscs, source, &error);
    bool again = error && turns_out_compute(smoke, verdict, error);
    if (again) {
        verdict->riscs = SMOKE_COMPUTE;
    } else {
        if (error) {
            record_failure(verdict, error_status(error), error->message, source);
            verdict->messages = g_strdup(error->message);
        } else {
            record_images(verdict, images, smoke->chip.board);
        }
        /* An editor takes one command for a file, and the maths thread sees most of it. */
        kernel.risc = verdict->riscs.count > 1 ? RISC_TRISC1 : verdict->riscs.first;
        verdict->editor_command = compiler_editor_command(smoke->toolchain, &recipe);
    }
    list_clear_with(&images, image_free);
    smoke_guess_clear(&verdict->guess);
    verdict->guess = kernel;
    return !again;
}

void smoke_test(const struct smoke *smoke, struct smoke_verdict *verdict) {
    verdict->riscs = choose_riscs(smoke, verdict->path);
    if (!test_on_riscs(smoke, verdict))
        test_on_riscs(smoke, verdict);
}
