#include "host/image/audit.h"

#define SEMIHOSTING_OPENING 0x01F01013 /* slli x0, x0, 31 */

enum { MOST_FINDINGS = 20 }; /* for one image; data among its code would give thousands */

static const char *const LACKS[] = {
    [EXTENSION_ATOMIC] = "atomic instructions",
    [EXTENSION_BITMANIP] = "Zba or Zbb instructions",
    [EXTENSION_RESERVATION] = "load-reserved or store-conditional instructions",
    [EXTENSION_COMPRESSED] = "compressed instructions",
    [EXTENSION_FLOAT] = "floating-point instructions for kernels",
    [EXTENSION_SYSTEM] = "system calls or privileged instructions",
    [EXTENSION_UNKNOWN] = "such instruction",
};

static bool board_has(const struct board *board, enum extension extension) {
    return extension == EXTENSION_BASE || (extension == EXTENSION_ATOMIC && board->has_atomics) ||
           (extension == EXTENSION_BITMANIP && board->has_bitmanip);
}

/*
 * A compiler puts a trap on paths that must never be taken, so it is a fault only when it is
 * reached, and the firmware reports that. After one certain no-op it is a call to QEMU's host.
 */
static bool is_trap(const struct instruction *instruction, uint32_t bits_before) {
    return g_str_equal(instruction->name, "unimp") ||
           (g_str_equal(instruction->name, "ebreak") && bits_before != SEMIHOSTING_OPENING);
}

GArray *audit_image(const struct image *image, const struct board *board) {
    g_autoptr(GArray) instructions = image_decode(image);
    GArray *lacking = g_array_new(FALSE, FALSE, sizeof(struct instruction));
    uint32_t bits_before = 0;
    for (unsigned i = 0; i < instructions->len && lacking->len < MOST_FINDINGS; i++) {
        const struct instruction *instruction = &g_array_index(instructions, struct instruction, i);
        if (!board_has(board, instruction->extension) && !is_trap(instruction, bits_before))
            g_array_append_vals(lacking, instruction, 1);
        bits_before = instruction->bits;
    }
    return lacking;
}

char *audit_describe(const struct instruction *instruction, const struct board *board) {
    return g_strdup_printf("the %s has no %s (%s, 0x%08x)", board->name,
                           LACKS[instruction->extension], instruction->name, instruction->bits);
}

/* One finding for each RISC that runs the image; the report joins them. */
static void report_everywhere(const struct scene *scene, const struct image *image,
                              enum finding_kind kind, const char *message, uint32_t site,
                              cradle_report *report) {
    for (unsigned agent = 0; agent < scene->risc_count; agent++) {
        if (scene->agents[agent].image != image)
            continue;
        struct finding *finding = finding_new(kind, "%s", message);
        finding->warning = kind == KIND_CODE_SIZE;
        finding->program_index = scene->program_index;
        finding->agent = agent;
        finding_add_place(finding, scene, agent, &site, 1,
                          finding->warning ? "the kernel starts here" : "the instruction is here");
        report_add(report, finding);
    }
}

static uint32_t start_of_kernel_main(const struct image *image) {
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
    uint32_t site = image->code.address;
    while (segment_holds(&image->code, site) && !image_frames_at(image, site, frames))
        site += sizeof(uint32_t);
    return site;
}

static void audit_agent(const struct scene *scene, const struct agent *agent,
                        cradle_report *report) {
    const struct board *board = scene->chip->board;
    const struct image *image = agent->image;
    g_autoptr(GArray) lacking = audit_image(image, board);
    for (unsigned i = 0; i < lacking->len; i++) {
        const struct instruction *instruction = &g_array_index(lacking, struct instruction, i);
        g_autofree char *message = audit_describe(instruction, board);
        report_everywhere(scene, image, KIND_ILLEGAL_INSTRUCTION, message, instruction->address,
                          report);
    }
    uint32_t limit = board->code_limit[agent->kernel->risc];
    if (!image->for_the_card || image->code_bytes <= limit)
        return;
    g_autofree char *message = g_strdup_printf(
        "the code takes %u bytes here, and the %s's %s has room for %u; the vendor's compiler "
        "gives other sizes",
        image->code_bytes, board->name, risc_name(agent->kernel->risc), limit);
    report_everywhere(scene, image, KIND_CODE_SIZE, message, start_of_kernel_main(image), report);
}

void audit_scene(const struct scene *scene, cradle_report *report) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < scene->risc_count; i++) {
        if (g_hash_table_add(seen, (void *)scene->agents[i].image))
            audit_agent(scene, &scene->agents[i], report);
    }
}
