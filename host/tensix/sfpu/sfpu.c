/* Decodes the SFPU's commands, and applies their functions to DST. */
#include "host/tensix/sfpu/sfpu.h"

#include "host/tensix/sfpu/fields.h"
#include "host/tensix/sfpu/function.h"
#include "host/tensix/sfpu/inits.h"

enum { FACE_VECTORS = CRADLE_SFPU_FACE_VECTORS, TILE_VECTORS = TILE_FACES * FACE_VECTORS };

struct sfpu {
    bool dst_32_bit;
    bool is_wormhole;
    struct sfpu_registers registers;
    struct init_state inits;
};

/* Which of a command's words are indices. The inputs' come first. */
struct shape {
    uint8_t inputs;
    uint8_t indices;
    bool writes;  /* at the last index */
    uint8_t span; /* tiles from each index; 0 if the parameters say */
};

static const struct shape UNARY = {1, 1, true, 1}, FILL = {0, 1, true, 1}, COPY = {1, 2, true, 1},
                          BINARY = {2, 3, true, 1}, TERNARY = {3, 4, true, 1},
                          UPDATE = {2, 2, true, 1}, BLOCK = {1, 1, true, 0},
                          READ = {1, 1, false, 1}, READ_TWO = {1, 1, false, 2},
                          WRITE_TWO = {0, 1, true, 2}, FOUR = {1, 1, true, 4},
                          NONE = {0, 0, false, 1};

/* They are only ever checked. */
TILE_FUNCTION(MATMUL) {}
TILE_FUNCTION(TRANSPOSE_DST) {}

#define ENTRY(name, call, shape) {&FUNCTION_##name, &(shape)},
static const struct entry {
    const struct sfpu_function *function;
    const struct shape *shape;
} ENTRIES[] = {CRADLE_SFPU_FUNCTIONS(ENTRY)};

struct sfpu *sfpu_new(const struct tensix_setup *setup) {
    struct sfpu *sfpu = g_new0(struct sfpu, 1);
    sfpu->dst_32_bit = setup->dst_32_bit;
    sfpu->is_wormhole = setup->is_wormhole;
    return sfpu;
}

void sfpu_free(struct sfpu *sfpu) {
    g_free(sfpu);
}

struct init_state *sfpu_inits(struct sfpu *sfpu) {
    return &sfpu->inits;
}

unsigned sfpu_check(struct sfpu *sfpu, enum cradle_trisc trisc,
                    const struct cradle_command *command,
                    struct tensix_fault faults[SFPU_FAULTS_PER_COMMAND]) {
    if (op_function(command->op) >= CRADLE_SFPU_COUNT)
        return 0;
    unsigned machine =
        (sfpu->is_wormhole ? ON_WORMHOLE : ON_BLACKHOLE) | (sfpu->dst_32_bit ? DST_32 : DST_16);
    return inits_follow(&sfpu->inits, machine, trisc, command, faults);
}

/* A bit for each face at which the function starts. */
static unsigned starting_faces(uint32_t op) {
    switch ((uint8_t)(op >> CRADLE_SFPU_FACES_SHIFT)) {
    case CRADLE_SFPU_ALL_FACES:
        return 0xF;
    case CRADLE_SFPU_UPPER_FACES:
        return 0x3;
    case CRADLE_SFPU_LEFT_FACES:
        return 0x5;
    default:
        return 0x1;
    }
}

static unsigned vector_count(uint32_t op) {
    return op >> CRADLE_SFPU_VECTORS_SHIFT & CRADLE_SFPU_MAX_VECTORS;
}

uint8_t sfpu_vectors(uint32_t op) {
    return (uint8_t)((unsigned)__builtin_popcount(starting_faces(op)) * vector_count(op));
}

/* How many tiles it reaches from each index. Too many vectors run on into the next. */
static uint64_t span_of(const struct entry *entry, const struct cradle_command *command) {
    if (entry->function->on_face) {
        unsigned last_face = g_bit_storage(starting_faces(command->op)) - 1;
        return (last_face * FACE_VECTORS + MAX(vector_count(command->op), 1) - 1) / TILE_VECTORS +
               1;
    }
    return entry->shape->span ? entry->shape->span
                              : MAX((uint64_t)command->words[1] * command->words[2], 1);
}

struct sfpu_tiles sfpu_tiles(const struct cradle_command *command) {
    struct sfpu_tiles tiles = {0};
    if (op_is_init(command->op) || op_function(command->op) >= CRADLE_SFPU_COUNT)
        return tiles;
    const struct entry *entry = &ENTRIES[op_function(command->op)];
    uint64_t span = span_of(entry, command);
    for (unsigned i = 0; i < entry->shape->indices; i++) {
        uint32_t index = command->words[i];
        uint16_t set = index < DST_TILES ? ((1U << MIN(span, DST_TILES)) - 1) << index : 0;
        tiles.highest = (uint32_t)CLAMP(index + span - 1, tiles.highest, UINT32_MAX);
        if (i < entry->shape->inputs)
            tiles.reads |= set;
        tiles.writes = entry->shape->writes ? set : 0;
    }
    return tiles;
}

static void narrow_face(const struct sfpu_call *call, enum sfpu_store store, uint32_t *words) {
    if (store == AS_BITS)
        return;
    if (store == ROUNDED_IF_EXACT)
        store = call->approximate ? CUT : ROUNDED;
    if (call->dst_32_bit)
        for (unsigned i = 0; i < FACE_VALUES; i++)
            words[i] = stored_32(words[i]);
    else if (store == CUT)
        for (unsigned i = 0; i < FACE_VALUES; i++)
            words[i] = cut_to_16(stored_32(words[i]));
    else if (store == ROUNDED)
        for (unsigned i = 0; i < FACE_VALUES; i++)
            words[i] = rounded_to_16(stored_32(words[i]));
    else
        for (unsigned i = 0; i < FACE_VALUES; i++)
            words[i] = even_in_16(stored_32(words[i]));
}

static void store_vectors(uint32_t *face, const uint32_t *results, unsigned vectors) {
    if (vectors >= FACE_VECTORS) {
        memcpy(face, results, FACE_VALUES * sizeof *face);
        return;
    }
    for (unsigned i = 0; i < FACE_VALUES; i++)
        if (i / (2 * FACE_VALUES / FACE_VECTORS) * 2 + i % 2 < vectors)
            face[i] = results[i];
}

static uint32_t *face_of(struct tensix_tile *tile, size_t face) {
    return &tile[face / TILE_FACES].values[face % TILE_FACES * FACE_VALUES];
}

static void run_on_faces(const struct entry *entry, const struct sfpu_call *call,
                         const struct cradle_command *command, struct tensix_tile *section) {
    struct tensix_tile *inputs[3], *output = &section[command->words[entry->shape->indices - 1]];
    for (unsigned i = 0; i < G_N_ELEMENTS(inputs); i++)
        inputs[i] = i < entry->shape->inputs ? &section[command->words[i]] : output;
    unsigned faces = starting_faces(command->op), vectors = vector_count(command->op);
    for (unsigned start = 0; start < TILE_FACES; start++)
        for (unsigned done = 0; faces >> start & 1 && done < vectors; done += FACE_VECTORS) {
            unsigned face = start + done / FACE_VECTORS;
            uint32_t results[FACE_VALUES];
            entry->function->on_face(call, face_of(inputs[0], face), face_of(inputs[1], face),
                                     face_of(inputs[2], face), results);
            narrow_face(call, entry->function->store, results);
            store_vectors(face_of(output, face), results, vectors - done);
        }
}

static struct sfpu_call decode(struct sfpu *sfpu, const struct cradle_command *command,
                               unsigned indices) {
    struct sfpu_call call = {
        .held = sfpu->registers.held[op_function(command->op)],
        .approximate = command->op & CRADLE_SFPU_APPROXIMATE,
        .variant = command->op & CRADLE_SFPU_VARIANT,
        .dst_32_bit = sfpu->dst_32_bit,
        .is_wormhole = sfpu->is_wormhole,
        .registers = &sfpu->registers,
    };
    for (unsigned i = indices; i < CRADLE_COMMAND_WORDS; i++)
        call.parameters[i - indices] = command->words[i];
    return call;
}

void sfpu_run(struct sfpu *sfpu, const struct cradle_command *command, struct tensix_tile *section,
              unsigned count) {
    unsigned function = op_function(command->op);
    if (function >= CRADLE_SFPU_COUNT)
        return;
    const struct entry *entry = &ENTRIES[function];
    struct sfpu_call call = decode(sfpu, command, entry->shape->indices);
    if (entry->shape == &NONE)
        entry->function->on_tiles(&call, NULL, NULL);
    else if (op_is_init(command->op))
        sfpu->registers.held[function] = command->words[0];
    else if (sfpu_tiles(command).highest >= MIN(count, DST_TILES))
        return;
    else if (entry->function->on_face)
        run_on_faces(entry, &call, command, section);
    else
        entry->function->on_tiles(&call, &section[command->words[entry->shape->indices - 1]],
                                  &section[command->words[0]]);
}
