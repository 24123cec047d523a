/*
 * The memory of the nodes: each L1, and each tensor outside L1. An area is mapped when it is first
 * reached, so an idle tensor costs nothing. The page tables' dirty bits then tell which pages
 * changed.
 */
#pragma once

#include "firmware/chip.h"

void area_map(struct launch_area *area);

/* Before any access through the area's own addresses. False if the guest does not hold it. */
static inline bool area_reach(struct launch_area *area) {
    if (unlikely(!area->mapped) && area->memory)
        area_map(area);
    return area->mapped;
}

static inline struct launch_area *area_of_l1(uint32_t node) {
    return (struct launch_area *)&launch->nodes[node].l1;
}

/* The position in the launch table of the tensor whose area it is. */
uint32_t area_tensor_number(const struct launch_area *area);

/* Calls `write` with each run of pages that has changed. */
void areas_list_changes(void (*write)(const uint8_t *start, uint32_t bytes));
