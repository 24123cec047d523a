#include "host/analysis/faults/image_faults.h"

#include "host/image/audit.h"

struct audit {
    const struct launch_map *map;
    struct pattern_list waivers;
    struct pattern_list expected;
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
            finding_merge(first, finding_at(map, agent, first->kind, first->message, site));
    }
    report_add(audit->report, first);
}

/* Lines that the case names do not count toward the limit, or they would hide the others. */
static void audit_instructions(struct audit *audit, unsigned agent) {
    const struct launch_map *map = audit->map;
    AUTO_LIST struct instruction_list lacking =
        audit_image(map->agents[agent].image, map->chip->board);
    unsigned unnamed = 0;
    for (unsigned i = 0; i < lacking.count; i++) {
        const struct instruction *instruction = &lacking.items[i];
        g_autofree char *message = audit_describe(instruction, map->chip->board);
        struct finding *finding =
            finding_at(map, agent, KIND_ILLEGAL_INSTRUCTION, message, instruction->address);
        finding->fatal = audit_is_semihosting(instruction);
        bool waived = finding_is_among(finding, audit->waivers);
        audit->may_run &= waived && !finding->fatal;
        if (waived || finding_is_among(finding, audit->expected) || unnamed++ < AUDIT_MOST_SHOWN)
            report_everywhere(audit, finding, instruction->address);
        else
            finding_free(finding);
    }
}

static uint32_t start_of_kernel_main(const struct image *image) {
    AUTO_LIST struct frame_list frames = {0};
    uint32_t site = image->code.address;
    while (segment_holds(&image->code, site) && !image_frames_at(image, site, &frames))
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

bool image_faults_find(const struct launch_map *map, struct pattern_list waivers,
                       struct pattern_list expected, cradle_report *report) {
    struct audit audit = {map, waivers, expected, report, .may_run = true};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (g_hash_table_add(seen, (void *)map->agents[i].image)) {
            audit_instructions(&audit, i);
            audit_size(&audit, i);
        }
    }
    return audit.may_run;
}
