/* Decodes the SFPU's commands, and applies their functions to DST. */
#include "host/tensix/sfpu/sfpu.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "abi/sfpu.h"

struct sfpu {
    bool dst_32_bit;
};

struct sfpu *sfpu_new(const struct tensix_setup *setup) {
    struct sfpu *sfpu = g_new0(struct sfpu, 1);
    sfpu->dst_32_bit = setup->dst_32_bit;
    return sfpu;
}

void sfpu_free(struct sfpu *sfpu) {
    g_free(sfpu);
}

unsigned sfpu_check(G_GNUC_UNUSED struct sfpu *sfpu, G_GNUC_UNUSED enum cradle_trisc trisc,
                    G_GNUC_UNUSED const struct cradle_command *command,
                    G_GNUC_UNUSED struct tensix_fault faults[SFPU_FAULTS_PER_COMMAND]) {
    return 0; /* The rule for inits is not written yet. */
}

struct sfpu_tiles sfpu_tiles(const struct cradle_command *command) {
    if ((command->op & CRADLE_COMMAND_KIND_MASK) != CRADLE_COMMAND_SFPU)
        return (struct sfpu_tiles){0};
    uint32_t index = command->words[0];
    uint16_t set = index < DST_TILES ? 1U << index : 0;
    return (struct sfpu_tiles){index, set, set};
}

static double apply(uint8_t function, double x) {
    switch (function) {
    case CRADLE_SFPU_EXP:
        return exp(x);
    case CRADLE_SFPU_RECIP:
        return 1 / x;
    case CRADLE_SFPU_RSQRT:
        return 1 / sqrt(x);
    case CRADLE_SFPU_GELU:
        return x / 2 * erfc(-x * M_SQRT1_2);
    default:
        return 1 / (1 + exp(-x));
    }
}

void sfpu_run(struct sfpu *sfpu, const struct cradle_command *command, struct tensix_tile *section,
              unsigned count) {
    struct sfpu_tiles tiles = sfpu_tiles(command);
    if (!tiles.writes || tiles.highest >= count)
        return;
    uint32_t *values = section[tiles.highest].values;
    for (unsigned i = 0; i < TILE_VALUES; i++) {
        float value;
        memcpy(&value, &values[i], sizeof value);
        value = (float)apply((uint8_t)(command->op >> CRADLE_SFPU_FUNCTION_SHIFT), value);
        memcpy(&values[i], &value, sizeof value);
        if (!sfpu->dst_32_bit)
            values[i] = (values[i] + 0x8000) & 0xFFFF0000;
    }
}
