#include "firmware/areas.h"

#include <stddef.h>

#include "firmware/address_space.h"
#include "firmware/dma.h"

RARE void area_map(struct launch_area *area) {
    address_space_map_area(area);
    if (area->blank)
        dma_poison((uint32_t)area->memory, area->bytes);
    area->mapped = true;
}

uint32_t area_tensor_number(const struct launch_area *area) {
    _Static_assert(offsetof(struct launch_tensor, area) == 0, "an area stands for its tensor");
    return (uint32_t)((const struct launch_tensor *)area - launch->tensors);
}

/* `core` is the one whose L1 it is, if that runs anything. */
static void list_changes(const struct launch_area *area, const struct core *core,
                         void (*write)(const uint8_t *start, uint32_t bytes)) {
    for (uint32_t start = 0, end = 0; area->mapped && start < area->bytes;
         start = end += CRADLE_PAGE_BYTES) {
        while (end < area->bytes && address_space_is_dirty(area, core, end))
            end += CRADLE_PAGE_BYTES;
        if (end > start)
            write(area->memory + start, end - start);
    }
}

void areas_list_changes(void (*write)(const uint8_t *start, uint32_t bytes)) {
    for (uint32_t node = 0; node < CRADLE_MAX_CORES; node++)
        list_changes(area_of_l1(node), cores[node], write);
    for (uint32_t i = 0; i < launch->tensor_count; i++)
        list_changes(&launch->tensors[i].area, NULL, write);
}
