#include "host/analysis/faults/image_faults.h"

#include "host/image/audit.h"

struct audit {
    const struct launch_map *map;
    struct pattern_list waivers;
    struct pattern_list expected;
    cradle_report *report;
    bool may_run;
};

enum {
    /* The vendor's compiler gives other sizes, so one that is this close to a limit is warned of.
     */
    NEAR_LIMIT_PERCENT = 90,
    LEAST_STACK_BYTES = 256, /* that upstream's loader wants left */
};

static struct finding *finding_at(const struct launch_map *map, unsigned agent,
                                  enum finding_kind kind, const char *message, uint32_t site) {
    struct finding *finding = finding_new(kind, "%s", message);
    finding_add_place(finding, map, agent, &site, 1, "the instruction is here");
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

static bool is_near(uint32_t bytes, uint32_t limit) {
    return (uint64_t)bytes * 100 > (uint64_t)limit * NEAR_LIMIT_PERCENT;
}

/* Takes the finding. */
static void warn_of_size(const struct launch_map *map, unsigned risc, struct finding *finding,
                         cradle_report *report) {
    uint32_t site = start_of_kernel_main(map->agents[risc].image);
    finding->warning = true;
    finding_add_place(finding, map, risc, &site, 1, "the kernel starts here");
    finding_add_note(finding, "the vendor's compiler gives other sizes");
    report_add(report, finding);
}

static uint32_t binary_bytes(const struct image *image) {
    return image->for_the_card ? image->code_bytes + image->data.file_size : 0;
}

/* A compute kernel's threads share theirs. */
static uint32_t argument_bytes(const struct agent *agent) {
    const struct kernel *kernel = agent->kernel;
    if (kernel_is_later_thread(kernel) || !agent->image->for_the_card)
        return 0;
    return (kernel->runtime_args.items[agent->position].count + kernel->common_runtime_args.count) *
           (uint32_t)sizeof(uint32_t);
}

/* What all the kernels of the RISC's core take, if its own is the largest; else 0. */
static uint32_t core_bytes_if_largest(const struct launch_map *map, unsigned risc) {
    struct risc_range riscs = launch_map_core_riscs(map, risc);
    uint32_t total = 0;
    unsigned largest = riscs.first;
    for (unsigned i = riscs.first; i < riscs.end; i++) {
        total += binary_bytes(map->agents[i].image) + argument_bytes(&map->agents[i]);
        if (binary_bytes(map->agents[i].image) > binary_bytes(map->agents[largest].image))
            largest = i;
    }
    return largest == risc ? total : 0;
}

static void check_code_size(const struct launch_map *map, unsigned risc, cradle_report *report) {
    const struct agent *agent = &map->agents[risc];
    const struct board *board = map->chip->board;
    uint32_t room = map->chip->config_bytes;
    uint32_t limit =
        board_has_code_ram(board, agent->kernel->risc) ? board->ncrisc_code_bytes : room;
    uint32_t total = core_bytes_if_largest(map, risc);
    struct finding *finding = NULL;
    if (agent->image->for_the_card && is_near(agent->image->code_bytes, limit))
        finding = finding_new(
            KIND_CODE_SIZE, "the code takes %u bytes here, and the %s's %s has room for %u",
            agent->image->code_bytes, board->name, risc_name(agent->kernel->risc), limit);
    else if (is_near(total, room))
        finding = finding_new(KIND_CODE_SIZE,
                              "the core's kernels take %u bytes here, with their arguments, and a "
                              "card has room for %u",
                              total, room);
    if (finding)
        warn_of_size(map, risc, finding, report);
}

void image_faults_check_local_ram(const struct launch_map *map, unsigned risc, uint32_t stack_bytes,
                                  cradle_report *report) {
    const struct image *image = map->agents[risc].image;
    const struct board *board = map->chip->board;
    enum risc kind = map->agents[risc].kernel->risc;
    uint32_t room = board->local_ram_bytes[kind] - chip_firmware_local_bytes(map->chip, kind);
    if (!image || !image->for_the_card ||
        !is_near(image->data.size + MAX(stack_bytes, LEAST_STACK_BYTES), room))
        return;
    struct finding *finding = finding_new(
        KIND_STACK_OVERFLOW,
        "the data takes %u bytes here and the stack %u, but the %s's firmware leaves about %u of local RAM",
        image->data.size, stack_bytes, board->name, room);
    finding_set_help(finding, "move large arrays to a circular buffer");
    warn_of_size(map, risc, finding, report);
}

static void check_first_free(const struct chip *chip, const char *name, uint32_t address,
                             struct origin origin, cradle_report *report) {
    if (address >= chip->l1_first_free)
        return;
    struct finding *finding = finding_new(
        KIND_OUT_OF_BOUNDS, "%s fits in L1 only from 0x%x, but the %s's first free byte is 0x%x",
        name, address, chip->board->name, chip->l1_first_free);
    finding->origin = origin;
    finding_set_help(finding, "take %u bytes less of L1", chip->l1_first_free - address);
    report_add(report, finding);
}

static void check_l1_floor(const struct launch_map *map, cradle_report *report) {
    FOR_EACH (tensor, map->tensors) {
        if (tensor->memory == MEMORY_L1)
            check_first_free(map->chip, tensor->name, tensor->address, tensor->origin, report);
    }
    FOR_EACH (cb, map->program->cbs) {
        g_autofree char *name = g_strdup_printf("CB %u", cb->index);
        if (!cb->tensor && !cb->shares_memory)
            check_first_free(map->chip, name, cb->address, cb->origin, report);
    }
    FOR_EACH (scratchpad, map->program->scratchpads) {
        g_autofree char *name = g_strconcat("scratch::", scratchpad->name, NULL);
        check_first_free(map->chip, name, scratchpad->address, scratchpad->origin, report);
    }
}

bool image_faults_find(const struct launch_map *map, struct pattern_list waivers,
                       struct pattern_list expected, cradle_report *report) {
    struct audit audit = {map, waivers, expected, report, .may_run = true};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (g_hash_table_add(seen, (void *)map->agents[i].image))
            audit_instructions(&audit, i);
        check_code_size(map, i, report);
    }
    check_l1_floor(map, report);
    return audit.may_run;
}
