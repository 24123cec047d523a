/* Where an instruction's operands are, and where its result goes. */
#include "host/tensix/vector/instruction.h"

/* A bit for the register's slot, if it has one. */
static uint32_t slot_of_register(unsigned number) {
    if (number < CRADLE_WORK_REGISTERS)
        return SLOT_BIT(SLOT_FIRST_REGISTER + number);
    if (number >= FIRST_PROGRAMMABLE && number < CRADLE_VECTOR_REGISTERS - 1)
        return SLOT_BIT(SLOT_FIRST_CONSTANT + number - FIRST_PROGRAMMABLE);
    return 0;
}

struct vector *read_register(struct instruction *in, unsigned number) {
    in->outcome.reads |= slot_of_register(number);
    return &in->unit->registers[number];
}

static struct variable *find_variable(struct vector_unit *unit, uint32_t address) {
    if (!unit->variables)
        unit->variables = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct variable *variable = g_hash_table_lookup(unit->variables, GUINT_TO_POINTER(address));
    if (!variable) {
        variable = g_new0(struct variable, 1);
        variable->address = address;
        g_hash_table_insert(unit->variables, GUINT_TO_POINTER(address), variable);
    }
    return variable;
}

struct variable *variable_at(struct instruction *in, enum cradle_vector_word word) {
    uint32_t address = in->command->words[word];
    if (!in->is_named || in->command->op & CRADLE_VECTOR_SCALAR(word) ||
        address < CRADLE_VECTOR_REGISTERS)
        return NULL;
    struct variable **recent =
        &in->unit->recent[address / sizeof(uint32_t) % G_N_ELEMENTS(in->unit->recent)];
    if (!*recent || (*recent)->address != address)
        *recent = find_variable(in->unit, address);
    return *recent;
}

struct vector *operand(struct instruction *in, enum cradle_vector_word word) {
    if (!in->is_named)
        return read_register(in, field(in, 4 * word, 4));
    uint32_t name = in->command->words[word];
    if (in->command->op & CRADLE_VECTOR_SCALAR(word)) {
        in->scalars[word] = VECTOR_OF(name);
        return &in->scalars[word];
    }
    struct variable *variable = variable_at(in, word);
    return variable ? &variable->value : read_register(in, name);
}

struct vector *old_result(struct instruction *in) {
    return in->is_named ? operand(in, CRADLE_OPERAND_B) : read_register(in, in->target);
}

static void merge(struct vector *into, const struct vector *value, uint32_t lanes) {
    *into =
        lanes == ALL_LANES ? *value : VECTOR_OF(lanes >> i & 1 ? value->lanes[i] : into->lanes[i]);
}

/* Only SFPCONFIG writes the constants. */
void write_register(struct instruction *in, unsigned number, const struct vector *value,
                    uint32_t lanes) {
    if (number >= CRADLE_WORK_REGISTERS)
        return;
    in->outcome.writes |= slot_of_register(number);
    merge(&in->unit->registers[number], value, lanes);
}

void write_named(struct instruction *in, enum cradle_vector_word word, const struct vector *value,
                 uint32_t lanes) {
    struct variable *variable = variable_at(in, word);
    if (!variable)
        return write_register(in, in->command->words[word], value, lanes);
    merge(&variable->value, value, lanes);
    variable->is_product = false;
}

void put_result(struct instruction *in, const struct vector *value) {
    if (in->is_named)
        write_named(in, CRADLE_RESULT, value, ALL_LANES);
    else
        write_register(in, in->target, value, vector_enabled(in->unit));
}

/* Each is a shift register with feedback. The card's seeds are not known. */
struct vector draw_random(struct instruction *in) {
    const uint32_t taps = 0x80200003;
    const struct vector drawn = in->unit->random;
    const struct vector next =
        VECTOR_OF(drawn.lanes[i] >> 1 | (__builtin_parity(drawn.lanes[i] & taps) ? 0 : SIGN_BIT));
    merge(&in->unit->random, &next, vector_enabled(in->unit));
    return drawn;
}
