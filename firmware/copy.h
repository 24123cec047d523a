/*
 * The engine's memcpy. QEMU's cost is per access, whatever its width, so it moves eight bytes at a
 * time through the float registers, which kernels never use.
 */
#pragma once

#include <string.h>

#include "firmware/chip.h"

typedef double __attribute__((may_alias)) copy_unit;

enum { COPY_SHORT_STRIDE = 32, COPY_LONG_STRIDE = 256 };

/* Loads in a row, then stores in a row: that is a tenth quicker than one by one. */
static PER_TRANSFER void copy_units(uint8_t *to, const uint8_t *from, uint32_t bytes) {
#pragma GCC unroll 16
    for (uint32_t done = 0; done < bytes; done += COPY_SHORT_STRIDE) {
        const volatile copy_unit *in = (const volatile copy_unit *)(from + done);
        volatile copy_unit *out = (volatile copy_unit *)(to + done);
        copy_unit a = in[0], b = in[1], c = in[2], d = in[3];
        out[0] = a;
        out[1] = b;
        out[2] = c;
        out[3] = d;
    }
}

/* Nonzero, and without a branch, unless it is one aligned stride: a face's row of bfloat16. */
static PER_TRANSFER uint32_t copy_is_not_short(uint32_t to, uint32_t from, uint32_t bytes) {
    return (to | from) % sizeof(copy_unit) | (bytes ^ COPY_SHORT_STRIDE);
}

static PER_TRANSFER void copy_bytes(uint8_t *to, const uint8_t *from, uint32_t bytes) {
    if (likely(((uint32_t)to | (uint32_t)from) % sizeof(copy_unit) == 0)) {
        for (; bytes >= COPY_LONG_STRIDE; bytes -= COPY_LONG_STRIDE) {
            copy_units(to, from, COPY_LONG_STRIDE);
            to += COPY_LONG_STRIDE;
            from += COPY_LONG_STRIDE;
        }
        for (; bytes >= COPY_SHORT_STRIDE; bytes -= COPY_SHORT_STRIDE) {
            copy_units(to, from, COPY_SHORT_STRIDE);
            to += COPY_SHORT_STRIDE;
            from += COPY_SHORT_STRIDE;
        }
    }
    for (uint32_t i = 0; unlikely(i < bytes); i++)
        to[i] = from[i];
}
