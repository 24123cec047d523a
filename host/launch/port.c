#include "host/launch/port.h"

#include <string.h>

#include "host/launch/config.h"

static uint16_t tile_number(struct xy tile) {
    return (uint16_t)(tile.y << CRADLE_COORDINATE_BITS | tile.x);
}

static struct cradle_cb_view view_of(const struct cb *cb) {
    if (!cb)
        return (struct cradle_cb_view){0};
    return (struct cradle_cb_view){
        .fifo_size = cb->total_bytes,
        .fifo_limit = cb->address + cb->total_bytes,
        .fifo_page_size = cb->page_bytes,
        .fifo_num_pages = cb->total_bytes / cb->page_bytes,
        .fifo_rd_ptr = cb->address,
        .fifo_wr_ptr = cb->address,
    };
}

static struct cradle_cb_view trisc_view_of(const struct cb *cb) {
    struct cradle_cb_view view = view_of(cb);
    view.fifo_size >>= CRADLE_TRISC_CB_SHIFT;
    view.fifo_limit >>= CRADLE_TRISC_CB_SHIFT;
    view.fifo_page_size >>= CRADLE_TRISC_CB_SHIFT;
    view.fifo_rd_ptr = view.fifo_wr_ptr = cb->address >> CRADLE_TRISC_CB_SHIFT;
    return view;
}

static void fill_coordinates(struct cradle_port *port, const struct chip *chip, unsigned core) {
    const struct board *board = chip->board;
    port->logical_x = chip_logical(chip, core).x;
    port->logical_y = chip_logical(chip, core).y;
    for (unsigned other = 0; other < chip->core_count; other++) {
        port->column_tiles[chip_logical(chip, other).x] = chip_tile(chip, other).x;
        port->row_tiles[chip_logical(chip, other).y] = chip_tile(chip, other).y;
    }
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        port->noc_x[noc] = chip_tile(chip, core).x;
        port->noc_y[noc] = chip_tile(chip, core).y;
        for (unsigned bank = 0; bank < chip->core_count; bank++)
            port->l1_bank_tiles[noc][bank] =
                tile_number(chip_tile(chip, chip->l1_bank_cores[bank]));
        for (unsigned bank = 0; bank < board->dram_bank_count; bank++)
            port->dram_bank_tiles[noc][bank] = tile_number(
                board_dram_tile(board, bank, board->dram_banks[bank].endpoint[noc], noc));
    }
    for (unsigned bank = 0; bank < board->dram_bank_count; bank++)
        port->dram_bank_offsets[bank] = (int32_t)board->dram_banks[bank].offset;
}

void port_fill(struct cradle_port *port, const struct launch_map *map, const struct agent *risc) {
    struct config_arg_layout args = config_args(map->chip->board, risc);
    port->args = args.own_start;
    port->arg_count = args.own.count;
    port->common_args = args.common_start;
    port->common_arg_count = args.common.count;
    port->semaphores = config_semaphore(map->chip->board, 0);
    /*
     * A semaphore has one address on all cores, so a sender may ask for one that it lacks itself.
     */
    for (unsigned i = 0; i < map->program->semaphores.count; i++) {
        const struct semaphore *semaphore = map->program->semaphores.items[i];
        port->declared_semaphores |= 1U << semaphore->id;
    }
    fill_coordinates(port, map->chip, risc->core);
    FOR_EACH (region, map->regions[risc->core]) {
        if (region.kind == REGION_CB)
            port->cbs[region.cb->index] =
                risc_is_trisc(risc->kernel->risc) ? trisc_view_of(region.cb) : view_of(region.cb);
    }
}

static struct tensix_buffer describe_buffer(const struct launch_map *map, const struct agent *trisc,
                                            unsigned index) {
    const struct cb *own = program_cb(map->program, trisc->core, index);
    const struct cb *compiled = kernel_compiled_cb(trisc->kernel, map->program, index);
    const struct tile tile = compiled ? compiled->tile : DEFAULT_TILE;
    return (struct tensix_buffer){
        .address = own ? own->address : 0,
        .bytes = own ? own->total_bytes : 0,
        .page_bytes = own ? own->page_bytes : 0,
        .format = compiled ? compiled->format : NO_FORMAT,
        .tile_height = (uint8_t)tile.height,
        .tile_width = (uint8_t)tile.width,
        .unpacks_to_dst = trisc->kernel->compute.unpacks_to_dst[index],
    };
}

void port_describe_tensix(struct tensix_setup *setup, const struct launch_map *map,
                          const struct agent *trisc) {
    const struct compute_config *config = &trisc->kernel->compute;
    setup->l1_bytes = map->chip->board->l1_bytes;
    setup->is_wormhole = board_is_wormhole(map->chip->board);
    setup->dst_32_bit = kernel_has_32_bit_dst(trisc->kernel);
    setup->dst_full_sync = config->dst_full_sync_en;
    setup->bfp8_pack_precise = config->bfp8_pack_precise;
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++)
        setup->buffers[index] = describe_buffer(map, trisc, index);
}

static uint32_t first_page(const struct agent *agent) {
    uint32_t page = 0;
    for (unsigned i = 0; i < agent->position; i++)
        page += agent->stand_in->pages[i];
    return page;
}

struct launch_stand_in port_describe_stand_in(const struct launch_map *map,
                                              const struct agent *agent) {
    const struct stand_in *stand_in = agent->stand_in;
    const struct tensor *tensor = stand_in->tensor;
    struct launch_stand_in plan = {
        .verb = stand_in->verb,
        .core = agent->core,
        .pages = stand_in->pages[agent->position],
        .block = stand_in->block,
        .from_cb = stand_in->cb,
        .to_cb = stand_in->verb == STAND_IN_FORWARD ? stand_in->to_cb : stand_in->cb,
    };
    plan.from = view_of(program_cb(map->program, agent->core, plan.from_cb));
    const struct cb *to = program_cb(map->program, agent->core, plan.to_cb);
    plan.to = view_of(to);
    plan.fills_tensor = stand_in->verb == STAND_IN_FEED && to->tensor;
    plan.page_bytes = tensor ? tensor->page_bytes : plan.from.fifo_page_size;
    if (tensor) {
        plan.host_address = tensor->address;
        plan.host_offset = first_page(agent) * tensor->page_stride;
        plan.host_stride = tensor->page_stride;
    }
    return plan;
}

/* A bank gets its own endpoint, and those of its channel that its twin has not taken. */
static void route_bank(uint8_t nodes[TILE_COUNT], const struct board *board, unsigned bank,
                       unsigned noc) {
    for (unsigned endpoint = 0; endpoint < DRAM_ENDPOINTS; endpoint++) {
        uint8_t *node = &nodes[tile_number(board_dram_tile(board, bank, endpoint, noc))];
        if (*node == NODE_NONE || endpoint == board->dram_banks[bank].endpoint[noc])
            *node = (uint8_t)(NODE_FIRST_DRAM + bank);
    }
}

void port_fill_tile_nodes(uint8_t nodes[CRADLE_NOCS][TILE_COUNT], const struct chip *chip) {
    const struct board *board = chip->board;
    for (unsigned noc = 0; noc < CRADLE_NOCS; noc++) {
        memset(nodes[noc], NODE_NONE, TILE_COUNT);
        for (unsigned core = 0; core < chip->core_count; core++)
            nodes[noc][tile_number(chip_tile(chip, core))] = (uint8_t)core;
        for (unsigned bank = 0; bank < board->dram_bank_count; bank++)
            route_bank(nodes[noc], board, bank, noc);
    }
}
