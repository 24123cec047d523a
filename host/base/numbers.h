/* Arithmetic that sizes and addresses need. */
#pragma once

#include <stdint.h>
#include <time.h>

#define KIB UINT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)

static inline uint64_t divide_up(uint64_t value, uint64_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline uint64_t round_up(uint64_t value, uint64_t multiple) {
    return divide_up(value, multiple) * multiple;
}

/* As ttnn shares out work: the first `total % parts` parts take one more than the others. */
static inline int64_t split_start(int64_t total, int64_t part, int64_t parts) {
    return total / parts * part + (part < total % parts ? part : total % parts);
}

static inline int64_t split_count(int64_t total, int64_t part, int64_t parts) {
    return total / parts + (part < total % parts);
}

static inline uint64_t join_words(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

static inline int64_t nanoseconds(struct timespec time) {
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}
