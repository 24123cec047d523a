/* The figures as text. For each program: its kernels, tiles and traffic, and heat maps. */
#include "host/analysis/stats/stats.h"
#include "host/base/text_table.h"

/* The stats' kernels from `first` up to `end`: those of one program. */
struct program_kernels {
    const struct stats *stats;
    struct kernel_stats **first;
    struct kernel_stats **end;
};

static void add_bytes(struct text_table *table, const struct kernel_stats *kernel,
                      struct flow flow) {
    text_table_add(table, "%s", risc_has_noc(kernel->risc) ? digits_grouped(flow.bytes).text : "");
}

static void add_kernel_row(struct text_table *table, const struct kernel_stats *kernel) {
    const struct kernel_totals totals = kernel_totals(kernel);
    text_table_add(table, "%s", kernel->name);
    text_table_add(table, "%s", risc_name(kernel->risc));
    if (totals.unfinished)
        text_table_add(table, "%u (%u unfinished)", kernel->riscs.count, totals.unfinished);
    else
        text_table_add_count(table, kernel->riscs.count);
    text_table_add_count(table, totals.instructions);
    text_table_add_count(table, totals.least);
    text_table_add_count(table, totals.most);
    text_table_add_count(table, totals.stack_bytes);
    text_table_add_count(table, kernel->code_bytes);
    add_bytes(table, kernel, flow_on_all_nocs(totals.flows, FLOW_READ));
    add_bytes(table, kernel, flow_on_all_nocs(totals.flows, FLOW_WRITE));
}

static void write_kernels(struct text_buffer *out, const struct program_kernels *program) {
    struct text_table table = text_table_open(
        "llrrrrrrrr", (const char *[]){"kernel", "RISC", "cores", "instructions", "least", "most",
                                       "stack", "code", "bytes read", "written"});
    for (struct kernel_stats **kernel = program->first; kernel < program->end; kernel++) {
        if ((*kernel)->riscs.count > 0)
            add_kernel_row(&table, *kernel);
    }
    text_table_close(&table, out);
}

static void add_tiles_row(struct text_table *table, struct kernel_stats *const *threads) {
    text_table_add(table, "%s", threads[0]->name);
    for (unsigned i = 0; i < WORK_KINDS; i++) {
        uint64_t sum = 0;
        for (unsigned trisc = 0; trisc < CRADLE_TRISCS; trisc++)
            sum += kernel_totals(threads[trisc]).tiles[WORK_ORDER[i]];
        text_table_add_count(table, sum);
    }
}

/* A row for each compute kernel, whose three threads follow one another. */
static void write_tiles(struct text_buffer *out, const struct program_kernels *program) {
    char sides[1 + WORK_KINDS + 1] = "l";
    const char *headings[1 + WORK_KINDS] = {"tiles of"};
    for (unsigned i = 0; i < WORK_KINDS; i++) {
        sides[1 + i] = 'r';
        headings[1 + i] = work_name(WORK_ORDER[i]);
    }
    struct text_table table = text_table_open(sides, headings);
    for (struct kernel_stats **kernel = program->first; kernel < program->end; kernel++) {
        if ((*kernel)->risc == RISC_TRISC0 && (*kernel)->riscs.count > 0)
            add_tiles_row(&table, kernel);
    }
    text_table_close(&table, out);
}

/* A row for each DRAM bank, and one for all of L1. */
enum { L1_ROW = CRADLE_MAX_DRAM_BANKS, BANK_ROWS };

struct traffic {
    struct flow flows[CRADLE_NOCS][BANK_ROWS][FLOW_KINDS];
    bool used[CRADLE_NOCS][BANK_ROWS];
};

static void add_traffic(struct traffic *traffic, struct node_traffic_list peers) {
    FOR_EACH (peer, peers) {
        unsigned row = node_is_core(peer.node) ? L1_ROW : peer.node - NODE_FIRST_DRAM;
        traffic->used[peer.noc][row] = true;
        for (unsigned kind = 0; kind < FLOW_KINDS; kind++)
            flow_add(&traffic->flows[peer.noc][row][kind], peer.flows[kind]);
    }
}

static void add_traffic_row(struct text_table *table, unsigned noc, unsigned row,
                            const struct flow *flows) {
    text_table_add(table, "%u", noc);
    if (row == L1_ROW)
        text_table_add(table, "L1");
    else
        text_table_add(table, "DRAM %u", row);
    for (unsigned kind = 0; kind < FLOW_KINDS; kind++) {
        text_table_add_count(table, flows[kind].transfers);
        if (FLOW_NAMES[kind].bytes)
            text_table_add_count(table, flows[kind].bytes);
    }
}

static void write_traffic(struct text_buffer *out, const struct program_kernels *program) {
    struct traffic traffic = {0};
    for (struct kernel_stats **kernel = program->first; kernel < program->end; kernel++) {
        FOR_EACH (risc, (*kernel)->riscs)
            add_traffic(&traffic, risc.traffic);
    }
    struct text_table table =
        text_table_open("llrrrrr", (const char *[]){"NOC", "bank", "reads", "bytes", "writes",
                                                    "bytes", "increments"});
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        for (unsigned row = 0; row < BANK_ROWS; row++) {
            if (traffic.used[noc][row])
                add_traffic_row(&table, noc, row, traffic.flows[noc][row]);
        }
    }
    text_table_close(&table, out);
}

struct heat_map {
    const struct risc_stats *cores[CRADLE_MAX_CORES]; /* NULL where the RISC is not used */
    const struct risc_stats *busiest;
    unsigned count;
    uint64_t sum;
    struct xy extent; /* of the corner of the grid that is in use */
};

static void add_heat(struct heat_map *heat, const struct chip *chip,
                     const struct risc_stats *risc) {
    struct xy at = chip_logical(chip, risc->core);
    heat->cores[risc->core] = risc;
    if (!heat->busiest || risc->instructions > heat->busiest->instructions)
        heat->busiest = risc;
    heat->count++;
    heat->sum += risc->instructions;
    heat->extent = (struct xy){MAX(heat->extent.x, at.x + 1), MAX(heat->extent.y, at.y + 1)};
}

/* Shades go by the share of the busiest core's count, so an even load looks even. */
static void write_cell(struct text_buffer *out, const struct heat_map *heat,
                       const struct risc_stats *risc) {
    static const struct {
        unsigned percent;
        const char *mark;
        enum colour colour;
    } SHADES[] = {{90, "█", COLOUR_ERROR},
                  {65, "▓", COLOUR_WARNING},
                  {35, "▒", COLOUR_NOTE},
                  {0, "░", COLOUR_PLAIN}};
    if (!risc) {
        text_write(out, COLOUR_PLAIN, "%7s", ".");
        return;
    }
    size_t shade = 0;
    while (risc->instructions * 100 < heat->busiest->instructions * SHADES[shade].percent)
        shade++;
    text_write(out, SHADES[shade].colour, " %5s%s", digits_abridged(risc->instructions).text,
               SHADES[shade].mark);
}

static void write_grid(struct text_buffer *out, const struct chip *chip,
                       const struct heat_map *heat) {
    text_write(out, COLOUR_PLAIN, "  y\\x");
    for (unsigned x = 0; x < heat->extent.x; x++)
        text_write(out, COLOUR_PLAIN, "%7u", x);
    text_end_line(out);
    for (unsigned y = 0; y < heat->extent.y; y++) {
        text_write(out, COLOUR_PLAIN, "  %-3u", y);
        for (unsigned x = 0; x < heat->extent.x; x++)
            write_cell(out, heat, heat->cores[y * chip->width + x]);
        text_end_line(out);
    }
    text_end_line(out);
}

static void write_heat_map(struct text_buffer *out, const struct program_kernels *program,
                           enum risc risc) {
    const struct chip *chip = &program->stats->chip;
    struct heat_map heat = {0};
    for (struct kernel_stats **kernel = program->first; kernel < program->end; kernel++) {
        for (unsigned i = 0; (*kernel)->risc == risc && i < (*kernel)->riscs.count; i++)
            add_heat(&heat, chip, &(*kernel)->riscs.items[i]);
    }
    if (heat.count < 2)
        return;
    struct xy at = chip_logical(chip, heat.busiest->core);
    double mean = (double)heat.sum / heat.count;
    text_write(out, COLOUR_BOLD, "  Instructions of %s by core.", risc_name(risc));
    text_write(out, COLOUR_PLAIN, " The busiest, (%u,%u), is %s above the mean.", at.x, at.y,
               digits_percentage((double)heat.busiest->instructions - mean, mean).text);
    text_end_line(out);
    write_grid(out, chip, &heat);
}

static void write_program(struct text_buffer *out, const struct program_kernels *program) {
    if (program->stats->program_count > 1) {
        text_write(out, COLOUR_BOLD, "Program %u", (*program->first)->program);
        text_end_line(out);
    }
    write_kernels(out, program);
    write_tiles(out, program);
    write_traffic(out, program);
    for (unsigned risc = 0; risc < RISCS_PER_CORE; risc++)
        write_heat_map(out, program, risc);
}

void stats_write(struct text_buffer *out, const struct stats *stats) {
    if (stats->kernels.count == 0)
        return;
    text_write(out, COLOUR_PLAIN, "Instructions are those of GCC %s and Cradle's HAL, not cycles.",
               stats->compiler);
    text_end_line(out);
    text_end_line(out);
    struct kernel_stats **kernels = stats->kernels.items;
    struct kernel_stats **last = kernels + stats->kernels.count;
    for (struct program_kernels program = {stats, kernels, kernels}; program.end < last;
         program.first = program.end) {
        while (program.end < last && (*program.end)->program == (*program.first)->program)
            program.end++;
        write_program(out, &program);
    }
}
