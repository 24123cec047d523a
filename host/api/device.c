/* cradle.h's devices. */
#include "host/api/handles.h"
#include "host/image/file_memo.h"

static bool make_chip(const char *name, struct cradle_words grid, struct chip *chip,
                      GError **error) {
    const struct origin origin = api_origin("device");
    unsigned position = 0;
    if (name && !api_word(name, board_names(), "board", origin, &position, error))
        return false;
    const struct board *board = board_find(board_names()[position]);
    if (grid.count != 0 && grid.count != 2)
        return fail_at(error, origin, "grid: expected 2 items, but found %u", grid.count);
    if (grid.count &&
        (!program_check_range(origin, "grid", grid.words[0], 1, board->widest_grid.x, error) ||
         !program_check_range(origin, "grid", grid.words[1], 1, board->widest_grid.y, error)))
        return false;
    chip_init(chip, board,
              grid.count ? (struct xy){(uint8_t)grid.words[0], (uint8_t)grid.words[1]}
                         : board->grid);
    chip_keep_print_ring(chip);
    return true;
}

cradle_device *cradle_device_open(const char *board, struct cradle_words grid,
                                  struct cradle_error *error) {
    g_autofree cradle_device *device = g_new0(cradle_device, 1);
    GError *cause = NULL;
    if (make_chip(board, grid, &device->chip, &cause))
        device->device = device_open(&device->chip, &cause);
    if (device->device)
        device->memo = file_memo_new();
    return api_succeeded(&cause, error) ? g_steal_pointer(&device) : NULL;
}

static bool divide_l1(cradle_device *device, uint32_t l1_small_size, uint32_t worker_l1_size,
                      GError **error) {
    const struct origin origin = api_origin("device");
    struct chip chip;
    chip_init(&chip, device->chip.board, chip_grid(&device->chip));
    chip_keep_print_ring(&chip);
    if (device_allocator(device->device)->tensors.length > 0)
        return fail_at(error, origin, "L1 cannot be divided once there are tensors");
    if (!chip_set_worker_l1_size(&chip, worker_l1_size, origin, error) ||
        !chip_set_l1_small_size(&chip, l1_small_size, origin, error))
        return false;
    const struct chip before = device->chip;
    device->chip = chip;
    struct device *divided = device_open(&device->chip, error);
    if (!divided) {
        device->chip = before;
        return false;
    }
    device_close(device->device);
    device->device = divided;
    return true;
}

bool cradle_device_divide_l1(cradle_device *device, uint32_t l1_small_size, uint32_t worker_l1_size,
                             struct cradle_error *error) {
    GError *cause = NULL;
    divide_l1(device, l1_small_size, worker_l1_size, &cause);
    return api_succeeded(&cause, error);
}

void cradle_device_close(cradle_device *device) {
    if (!device)
        return;
    device_close(device->device);
    list_clear(&device->waivers);
    file_memo_free(device->memo);
    g_free(device);
}

void cradle_device_end_qemus(cradle_device *device) {
    device_end_qemus(device->device);
}

bool cradle_device_unshare(cradle_device *device, struct cradle_error *error) {
    GError *cause = NULL;
    device_unshare(device->device, &cause);
    return api_succeeded(&cause, error);
}

struct cradle_chip cradle_device_chip(const cradle_device *device) {
    const struct chip *chip = &device->chip;
    const struct board *board = chip->board;
    return (struct cradle_chip){
        board->name,           board->arch, chip->width, chip->height, board->dram_bank_count,
        board->dram_alignment, L1_ALIGNMENT};
}

bool cradle_device_noc_xy(const cradle_device *device, uint32_t x, uint32_t y, uint32_t noc_xy[2],
                          struct cradle_error *error) {
    const struct cradle_cores one = {&(struct cradle_range){x, y, x, y}, 1, false};
    struct core_list cores;
    GError *cause = NULL;
    if (api_cores(one, &device->chip, chip_grid(&device->chip), api_origin("device"), &cores,
                  &cause)) {
        noc_xy[0] = chip_tile(&device->chip, cores.cores[0]).x;
        noc_xy[1] = chip_tile(&device->chip, cores.cores[0]).y;
    }
    return api_succeeded(&cause, error);
}

static bool add_waiver(struct pattern_list *waivers, struct cradle_waiver given, GError **error) {
    struct finding_pattern pattern = {.origin = api_origin("waivers")};
    unsigned position = 0;
    if (!api_word(given.kind, KIND_NAMES + FIRST_KIND_OF_RUN, "kind", pattern.origin, &position,
                  error))
        return false;
    pattern.kind = FIRST_KIND_OF_RUN + position;
    if ((given.at && !pattern_set_place(&pattern, given.at, error)) ||
        !pattern_check_waiver(&pattern, error))
        return false;
    list_add(waivers, pattern);
    return true;
}

bool cradle_device_set_waivers(cradle_device *device, const struct cradle_waiver *waivers,
                               uint32_t count, struct cradle_error *error) {
    GError *cause = NULL;
    list_clear(&device->waivers);
    for (uint32_t i = 0; i < count && !cause; i++)
        add_waiver(&device->waivers, waivers[i], &cause);
    return api_succeeded(&cause, error);
}
