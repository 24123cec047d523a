#include "host/tools/compile/smoke.h"
#include "host/model/program/finding_kind.h"

#include "host/image/audit.h"
#include "host/image/compiler.h"
#include "host/tools/compile/diagnose.h"
#include "host/tools/compile/guess.h"
#include "host/tools/compile/scan.h"

static enum risc choose_risc(const struct smoke *smoke, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    bool brisc = smoke->risc ? g_str_equal(smoke->risc, risc_name(RISC_BRISC))
                             : strstr(name, "writer") != NULL;
    return brisc ? RISC_BRISC : RISC_NCRISC;
}

static void record_failure(struct smoke_verdict *verdict, const GError *error, const char *source) {
    struct diagnosis diagnosis = diagnose_failure(error->message, source);
    verdict->status = error_status(error);
    verdict->outcome = verdict->status == CRADLE_BROKEN ? SMOKE_ERROR : diagnosis.outcome;
    verdict->cause = diagnosis.cause;
    verdict->messages = g_strdup(error->message);
    /* A tree is expected to hold compute kernels. */
    if (verdict->outcome == SMOKE_OUT_OF_SCOPE && !verdict->named)
        verdict->status = CRADLE_PASS;
}

static void add_illegal(GString *messages, const struct smoke_verdict *verdict,
                        const struct image *image, uint32_t address, const char *why) {
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(image, address, &frames);
    const struct frame *frame = frames.items;
    if (frames.count > 0)
        g_string_append_printf(messages, "%s:%u", frame->file, frame->line);
    else
        g_string_append(messages, verdict->path);
    g_string_append_printf(messages, ": %s: %s\n", KIND_NAMES[KIND_ILLEGAL_INSTRUCTION], why);
}

static void record_image(struct smoke_verdict *verdict, const struct image *image,
                         const struct board *board) {
    verdict->sources = g_ptr_array_ref(image->sources);
    verdict->code_bytes = image->code_bytes;
    verdict->data_bytes = image->data.size;
    g_autoptr(GString) messages = g_string_new(image->warnings);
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
    verdict->messages = g_strdup(messages->str);
}

void smoke_test(const struct smoke *smoke, struct smoke_verdict *verdict) {
    verdict->risc = choose_risc(smoke, verdict->path);
    struct kernel kernel = {
        .path = verdict->path,
        .origin = {.file = g_intern_string(verdict->path)},
        .risc = verdict->risc,
        .noc = verdict->risc == RISC_BRISC, /* as for `config: writer` and `reader` */
        .cores.count = 1,
        .defines = smoke->defines,
        .include_paths = smoke->options->include_paths,
    };
    struct image_recipe recipe = {
        .chip = &smoke->chip, .program = &smoke->program, .kernel = &kernel};
    g_autofree char *source = scan_read(verdict->path);
    g_autoptr(GError) error = NULL;
    g_autoptr(Image) image = guess_and_build(smoke, &recipe, &kernel, source, &error);
    if (image)
        record_image(verdict, image, smoke->chip.board);
    else
        record_failure(verdict, error, source);
    verdict->editor_command = compiler_editor_command(smoke->toolchain, &recipe);
    list_clear(&kernel.compile_time_args);
    list_clear(&kernel.named_compile_time_args);
}
