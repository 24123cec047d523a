// Which part of the work falls to this core.
#pragma once

#include <algorithm>
#include <cstdint>

#include "api/dataflow/dataflow_api.h"

// The numbers from `begin` up to, but not including, `end`.
struct Range {
    uint32_t begin;
    uint32_t end;

    constexpr uint32_t size() const { return end - begin; }
    constexpr bool empty() const { return end == begin; }

    // One of `parts` consecutive parts. Where they cannot be equal, the first ones hold one more.
    constexpr Range part(uint32_t index, uint32_t parts) const {
        const uint32_t least = size() / parts;
        const uint32_t longer = size() % parts;
        const uint32_t first = begin + index * least + std::min(index, longer);
        return {first, first + least + (index < longer ? 1 : 0)};
    }
};

constexpr uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

// This core's number, counted row by row from logical (0, 0).
FORCE_INLINE uint32_t core_number(uint32_t grid_width) {
    return get_absolute_logical_y() * grid_width + get_absolute_logical_x();
}
