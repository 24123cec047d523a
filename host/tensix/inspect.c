/* What lets a print or a debugger read DST. Nothing here changes a result, or breaks a rule. */
#include "abi/print.h"
#include "abi/sfpu.h"
#include "host/tensix/post.h"
#include "host/tensix/run.h"
#include "host/tensix/sfpu/fields.h"

enum { TILE_ROWS = TILE_VALUES / FACE_SIDE, ROW_BYTES = FACE_SIDE * sizeof(uint32_t) };

void post_print(struct post *post) {
    post_job(post, JOB_PRINT)->command = *post->command;
}

static struct step_print dst_rows(const struct run *run, uint32_t first, uint32_t count) {
    const struct tensix *tensix = run->tensix;
    if (first / TILE_ROWS >= tensix->section_tiles || count > TILE_ROWS - first % TILE_ROWS)
        return (struct step_print){.from_dst = true};
    uint32_t row = run->job->section * TILE_ROWS + first;
    return (struct step_print){row * ROW_BYTES, count * ROW_BYTES, true,
                               tensix->registers.contents[row / TILE_ROWS].format};
}

static struct step_print l1_bytes(const struct tensix *tensix, uint32_t address, uint32_t bytes) {
    address = MIN(address, tensix->setup.l1_bytes);
    bytes = MIN(bytes, tensix->setup.l1_bytes - address);
    return (struct step_print){.offset = address, .bytes = MIN(bytes, CRADLE_MAX_NOTE_BYTES)};
}

void run_print(struct run *run) {
    const uint32_t *words = run->job->command.words;
    run_step(run, STEP_PRINT)->print = words[0] == CRADLE_PRINT_FROM_DST
                                           ? dst_rows(run, words[1], words[2])
                                           : l1_bytes(run->tensix, words[1], words[2]);
    run->must_return = true;
}

static enum data_format result_format(enum cradle_sfpu_function function, enum data_format input) {
    switch (function) {
    case CRADLE_SFPU_FILL_INT:
    case CRADLE_SFPU_FLOAT_TO_INT32:
    case CRADLE_SFPU_QUANT:
    case CRADLE_SFPU_REQUANT:
        return FORMAT_INT32;
    case CRADLE_SFPU_FLOAT_TO_UINT32:
    case CRADLE_SFPU_FLOAT_TO_UINT16:
    case CRADLE_SFPU_FLOAT_TO_UINT8:
        return FORMAT_UINT32;
    case CRADLE_SFPU_INT32_TO_FLOAT:
    case CRADLE_SFPU_UINT32_TO_FLOAT:
    case CRADLE_SFPU_UINT16_TO_FLOAT:
    case CRADLE_SFPU_DIV_INT32:
    case CRADLE_SFPU_DEQUANT:
        return FORMAT_FLOAT32;
    default:
        return input;
    }
}

void note_sfpu_contents(struct run *run, unsigned reads, unsigned writes) {
    struct dst_content *contents = run->tensix->registers.contents;
    const struct dst_content input =
        reads ? contents[__builtin_ctz(reads)] : (struct dst_content){0};
    unsigned function = op_function(run->job->command.op);
    for (; writes; writes &= writes - 1) {
        unsigned tile = __builtin_ctz(writes);
        if (!(reads >> tile & 1))
            contents[tile] = input;
        contents[tile].format = result_format(function, contents[tile].format);
    }
}

void tensix_dst_state(const struct tensix *tensix, struct dst_state *state) {
    state->section_tiles = tensix->section_tiles;
    state->math_section = tensix->math.section.half * tensix->section_tiles;
    state->pack_section = tensix->pack.section.half * tensix->section_tiles;
    for (unsigned tile = 0; tile < DST_TILES; tile++)
        state->contents[tile] = tensix->registers.contents[tile];
}
