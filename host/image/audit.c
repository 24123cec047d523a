#include "host/image/audit.h"

/* slli x0, x0, 31; ebreak. QEMU takes it as a call to its host, with the user's rights. */
static const uint32_t SEMIHOSTING_CALL[] = {0x01F01013, 0x00100073};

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

/* A compiler puts a trap on paths that must never be taken. The firmware reports one that is. */
static bool is_trap(const struct instruction *instruction) {
    return g_str_equal(instruction->name, "unimp") || g_str_equal(instruction->name, "ebreak");
}

/* Of the instructions that audit_image() gives. */
static bool is_semihosting(const struct instruction *instruction) {
    return instruction->bits == SEMIHOSTING_CALL[1];
}

/* By its bytes, since data among the code can put a decoder out of step. */
static void add_semihosting_calls(const struct segment *code, GArray *lacking) {
    for (uint32_t offset = 0; offset + sizeof SEMIHOSTING_CALL <= code->file_size; offset += 2) {
        if (memcmp(code->bytes + offset, SEMIHOSTING_CALL, sizeof SEMIHOSTING_CALL) != 0)
            continue;
        struct instruction call = instruction_decode(SEMIHOSTING_CALL[1]);
        call.address = code->address + offset + sizeof *SEMIHOSTING_CALL;
        g_array_append_val(lacking, call);
    }
}

GArray *audit_image(const struct image *image, const struct board *board) {
    g_autoptr(GArray) instructions = image_decode(image);
    GArray *lacking = g_array_new(FALSE, FALSE, sizeof(struct instruction));
    add_semihosting_calls(&image->code, lacking);
    for (unsigned i = 0; i < instructions->len; i++) {
        const struct instruction *instruction = &g_array_index(instructions, struct instruction, i);
        if (!board_has(board, instruction->extension) && !is_trap(instruction))
            g_array_append_vals(lacking, instruction, 1);
    }
    return lacking;
}

char *audit_describe(const struct instruction *instruction, const struct board *board) {
    const char *lack =
        is_semihosting(instruction) ? "semihosting calls" : LACKS[instruction->extension];
    return g_strdup_printf("the %s has no %s (%s, 0x%08x)", board->name, lack, instruction->name,
                           instruction->bits);
}

struct audit {
    const struct launch_map *map;
    const struct test_case *test_case;
    cradle_report *report;
    bool may_run;
};

static struct finding *finding_at(const struct launch_map *map, unsigned agent,
                                  enum finding_kind kind, const char *message, uint32_t site) {
    struct finding *finding = finding_new(kind, "%s", message);
    finding->warning = kind == KIND_CODE_SIZE;
    finding_add_place(finding, map, agent, &site, 1,
                      finding->warning ? "the kernel starts here" : "the instruction is here");
    return finding;
}

/* Takes the finding of the first RISC that runs an image, and adds the others that run it. */
static void report_everywhere(const struct audit *audit, struct finding *first, uint32_t site) {
    const struct launch_map *map = audit->map;
    for (unsigned agent = first->agent + 1; agent < map->risc_count; agent++) {
        if (map->agents[agent].image == map->agents[first->agent].image)
            finding_absorb(first, finding_at(map, agent, first->kind, first->message, site));
    }
    report_add(audit->report, first);
}

/* Lines that the case names do not count toward the limit, or they would hide the others. */
static void audit_instructions(struct audit *audit, unsigned agent) {
    const struct launch_map *map = audit->map;
    g_autoptr(GArray) lacking = audit_image(map->agents[agent].image, map->chip->board);
    unsigned unnamed = 0;
    for (unsigned i = 0; i < lacking->len; i++) {
        const struct instruction *instruction = &g_array_index(lacking, struct instruction, i);
        g_autofree char *message = audit_describe(instruction, map->chip->board);
        struct finding *finding =
            finding_at(map, agent, KIND_ILLEGAL_INSTRUCTION, message, instruction->address);
        finding->fatal = is_semihosting(instruction);
        bool waived = finding_is_among(finding, audit->test_case->waivers);
        audit->may_run &= waived && !finding->fatal;
        if (waived || finding_is_among(finding, audit->test_case->expected_findings) ||
            unnamed++ < AUDIT_MOST_SHOWN)
            report_everywhere(audit, finding, instruction->address);
        else
            finding_free(finding);
    }
}

static uint32_t start_of_kernel_main(const struct image *image) {
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
    uint32_t site = image->code.address;
    while (segment_holds(&image->code, site) && !image_frames_at(image, site, frames))
        site += sizeof(uint32_t);
    return site;
}

static void audit_size(const struct audit *audit, unsigned index) {
    const struct agent *agent = &audit->map->agents[index];
    const struct board *board = audit->map->chip->board;
    const struct image *image = agent->image;
    uint32_t limit = board->code_limit[agent->kernel->risc];
    if (!image->for_the_card || image->code_bytes <= limit)
        return;
    g_autofree char *message = g_strdup_printf(
        "the code takes %u bytes here, and the %s's %s has room for %u; the vendor's compiler "
        "gives other sizes",
        image->code_bytes, board->name, risc_name(agent->kernel->risc), limit);
    uint32_t site = start_of_kernel_main(image);
    report_everywhere(audit, finding_at(audit->map, index, KIND_CODE_SIZE, message, site), site);
}

bool audit_map(const struct launch_map *map, const struct test_case *test_case,
               cradle_report *report) {
    struct audit audit = {map, test_case, report, .may_run = true};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (g_hash_table_add(seen, (void *)map->agents[i].image)) {
            audit_instructions(&audit, i);
            audit_size(&audit, i);
        }
    }
    return audit.may_run;
}
