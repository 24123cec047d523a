#include "firmware/noc_registers.h"

#include "abi/noc_registers.h"
#include "firmware/fault.h"
#include "firmware/noc_state.h"

#define WORD_OF(address) (((address)-NOC_REGS_START_ADDR) / sizeof(uint32_t))

enum {
    TARGET = WORD_OF(NOC_TARG_ADDR_LO),
    RETURN = WORD_OF(NOC_RET_ADDR_LO),
    MID = WORD_OF(NOC_TARG_ADDR_MID) - TARGET, /* from either of those two */
    TILE = WORD_OF(NOC_TARG_ADDR_HI) - TARGET,
    TAG = WORD_OF(NOC_PACKET_TAG),
    CONTROL = WORD_OF(NOC_CTRL),
    LENGTH = WORD_OF(NOC_AT_LEN_BE),
    DATA = WORD_OF(NOC_AT_DATA),
    /* The registers that must stay 0: for addresses past 4 GiB, PCIe, and rarer requests. */
    UNUSED = 1 << (TARGET + MID) | 1 << (RETURN + MID) | 1 << WORD_OF(NOC_AT_LEN_BE_1) |
             1 << WORD_OF(NOC_BRCST_EXCLUDE),

    VC_MASK = 7,
    CONTROL_BITS = NOC_CMD_AT | NOC_CMD_WR | NOC_CMD_WR_INLINE | NOC_CMD_RESP_MARKED |
                   NOC_CMD_BRCST_PACKET | NOC_CMD_VC_LINKED | NOC_CMD_VC_STATIC |
                   NOC_CMD_PATH_RESERVE | NOC_CMD_STATIC_VC(VC_MASK) | NOC_CMD_BRCST_XY(1) |
                   NOC_CMD_BRCST_SRC_INCLUDE | NOC_CMD_ARB_PRIORITY(0xF),
    INCREMENT = NOC_AT_INS(NOC_AT_INS_INCR_GET) | NOC_AT_WRAP(31),
    ATOMIC_BYTES = 16, /* an atomic names a word within so many */
    WORDS_IN_A_PACKET = 256,
};
_Static_assert(WORD_OF(NOC_BRCST_EXCLUDE) + 1 == COMMAND_REGISTERS, "the last that is kept");

/* The bits that mean the same in NOC_CTRL and in an op. */
static const struct {
    uint32_t control, op;
} FLAGS[] = {{NOC_CMD_BRCST_PACKET, CRADLE_MULTICAST},
             {NOC_CMD_BRCST_SRC_INCLUDE, CRADLE_LOOPBACK},
             {NOC_CMD_VC_LINKED, CRADLE_LINKED}};

static uint32_t control_of(uint32_t op) {
    static const uint32_t KINDS[] = {[CRADLE_READ] = NOC_CMD_RD,
                                     [CRADLE_WRITE] = NOC_CMD_WR,
                                     [CRADLE_INLINE_WRITE] = NOC_CMD_WR | NOC_CMD_WR_INLINE,
                                     [CRADLE_INCREMENT] = NOC_CMD_AT};
    uint32_t control = KINDS[op_kind(op)] | NOC_CMD_VC_STATIC | NOC_CMD_STATIC_VC(op_vc(op)) |
                       (op & CRADLE_POSTED ? 0 : NOC_CMD_RESP_MARKED);
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++)
        control |= op & FLAGS[i].op ? FLAGS[i].control : 0;
    return control;
}

static uint32_t op_of(uint32_t control) {
    uint32_t op = control & NOC_CMD_AT          ? CRADLE_INCREMENT
                  : !(control & NOC_CMD_WR)     ? CRADLE_READ
                  : control & NOC_CMD_WR_INLINE ? CRADLE_INLINE_WRITE
                                                : CRADLE_WRITE;
    if (op != CRADLE_READ && !(control & NOC_CMD_RESP_MARKED))
        op |= CRADLE_POSTED;
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i++)
        op |= control & FLAGS[i].control ? FLAGS[i].op : 0;
    return op | (control / NOC_CMD_STATIC_VC(1) & VC_MASK) << CRADLE_OP_VC_SHIFT;
}

static uint32_t far_end(uint32_t op) {
    return op_kind(op) == CRADLE_WRITE ? RETURN : TARGET;
}

static uint32_t near_end(uint32_t op) {
    return op_kind(op) == CRADLE_WRITE ? TARGET : RETURN;
}

/* The register that holds one of the CRADLE_STATE_* fields. */
static uint32_t register_of(uint32_t op, uint32_t field) {
    if (field == CRADLE_STATE_VALUE)
        return op_carries_value(op) ? DATA : near_end(op);
    return field == CRADLE_STATE_SIZE ? LENGTH
                                      : far_end(op) + (field == CRADLE_STATE_TILE ? TILE : 0);
}

static uint32_t registers_of(uint32_t op, uint32_t fields) {
    uint32_t registers = 0;
    for (; fields; fields &= fields - 1)
        registers |= 1U << register_of(op, fields & -fields);
    return registers;
}

/* An inline write's byte enables are those of the NOC's whole word. */
static uint32_t enable_shift(uint32_t address) {
    return address % (launch->packet_bytes / WORDS_IN_A_PACKET) % 32;
}

static uint32_t encode(const struct command_buffer *buffer, uint32_t field) {
    const struct command_state *held = &buffer->held;
    if (field != CRADLE_STATE_SIZE)
        return field == CRADLE_STATE_TILE      ? held->tile >> CRADLE_TILE_SHIFT
               : field == CRADLE_STATE_ADDRESS ? held->address
                                               : held->value;
    if (op_kind(buffer->command) == CRADLE_INCREMENT)
        return INCREMENT | NOC_AT_IND_32(held->address % ATOMIC_BYTES / sizeof(uint32_t));
    return op_kind(buffer->command) == CRADLE_INLINE_WRITE
               ? held->size << enable_shift(held->address)
               : state_held_size(buffer);
}

static struct command_state decode(const uint32_t *words, uint32_t op) {
    struct command_state state = {
        .tile = words[register_of(op, CRADLE_STATE_TILE)] << CRADLE_TILE_SHIFT,
        .size = words[LENGTH],
        .address = words[register_of(op, CRADLE_STATE_ADDRESS)],
        .value = words[register_of(op, CRADLE_STATE_VALUE)],
    };
    if (op_kind(op) == CRADLE_INCREMENT) {
        state.address =
            (state.address & -ATOMIC_BYTES) + state.size * sizeof(uint32_t) % ATOMIC_BYTES;
        state.size = sizeof(uint32_t);
    } else if (op_kind(op) == CRADLE_INLINE_WRITE) {
        state.size >>= enable_shift(state.address);
    }
    return state;
}

static uint32_t own_tile(const struct thread *thread, uint32_t noc) {
    return (uint32_t)thread->port->noc_y[noc] << CRADLE_COORDINATE_BITS | thread->port->noc_x[noc];
}

static void set_word(struct command_registers *registers, uint32_t number, uint32_t value) {
    registers->words[number] = value;
    registers->known |= 1U << number;
}

/* As a card's firmware leaves them: even buffers write from this tile, and odd ones answer to it.
 */
static void preset(const struct thread *thread, struct command_registers *registers,
                   uint32_t route) {
    uint32_t buffer = op_command_buffer(route);
    registers->known = UNUSED;
    set_word(registers, (buffer % 2 ? RETURN : TARGET) + TILE, own_tile(thread, op_noc(route)));
    if (buffer == CRADLE_READ_BUFFER && !thread->risc->dynamic_noc)
        set_word(registers, CONTROL, control_of(CRADLE_READ | 1U << CRADLE_OP_VC_SHIFT));
}

/* A set_state call changes registers on purpose; another request does so in passing. */
static void take_from_api(struct command_buffer *buffer) {
    struct command_registers *registers = &buffer->registers;
    uint32_t op = buffer->command;
    uint32_t in_passing =
        registers_of(op, state_replaced_fields(buffer) | (STATE_FIELDS & ~buffer->meant_fields)) |
        (buffer->command_at != buffer->set_at) << CONTROL;
    const struct command_registers before = *registers;
    for (uint32_t fields = buffer->held_fields; fields; fields &= fields - 1)
        set_word(registers, register_of(op, fields & -fields), encode(buffer, fields & -fields));
    bool keeps_control =
        before.known >> CONTROL & 1 && control_of(op) == control_of(op_of(before.words[CONTROL]));
    if (buffer->command_at && !keeps_control)
        set_word(registers, CONTROL, control_of(op));
    for (uint32_t number = 0; number < COMMAND_REGISTERS; number++) {
        if (registers->words[number] != before.words[number])
            registers->replaced = (registers->replaced & ~(1U << number)) |
                                  (1U << number & registers->by_hand & in_passing);
    }
    if (registers->replaced & ~before.replaced)
        registers->replaced_at = buffer->used_at;
    registers->is_current = true;
}

static void give_to_api(struct command_buffer *buffer, uint32_t route, uint32_t site) {
    const struct command_registers *registers = &buffer->registers;
    buffer->command = op_of(registers->words[CONTROL]) | route;
    buffer->held = buffer->meant = decode(registers->words, buffer->command);
    buffer->held_fields = 0;
    for (uint32_t fields = STATE_FIELDS; fields; fields &= fields - 1) {
        if (registers->known >> register_of(buffer->command, fields & -fields) & 1)
            buffer->held_fields |= fields & -fields;
    }
    buffer->meant_fields = buffer->held_fields;
    buffer->set_at = site;
}

static bool is_modelled(const struct thread *thread, const uint32_t *words, uint32_t op) {
    if (words[CONTROL] & ~CONTROL_BITS || !(words[CONTROL] & NOC_CMD_VC_STATIC))
        return false;
    if (op_kind(op) == CRADLE_INCREMENT)
        return (words[LENGTH] & ~NOC_AT_IND_32(3U)) == INCREMENT &&
               !(op & CRADLE_POSTED && launch->increments_always_acknowledged);
    if (op_kind(op) == CRADLE_READ && op & CRADLE_MULTICAST)
        return false;
    return op_carries_value(op) || words[near_end(op) + TILE] == own_tile(thread, op_noc(op));
}

static bool send(struct thread *thread, struct command_buffer *buffer, uint32_t route) {
    struct command_registers *registers = &buffer->registers;
    uint32_t op = op_of(registers->words[CONTROL]) | route;
    const struct command_state state = decode(registers->words, op);
    struct cradle_request request = {.op = op | CRADLE_ONE_PACKET | CRADLE_UNCOUNTED,
                                     .site = thread->site,
                                     .local = state.value,
                                     .remote_low = state.address,
                                     .remote_high = state.tile,
                                     .size = state.size};
    uint32_t needed = registers_of(op, STATE_FIELDS) | 1U << CONTROL;
    if (needed & ~registers->known) {
        fault_in(thread, &request, FAULT_STATE_NOT_SET, NO_DETAIL);
        return true;
    }
    if (needed & registers->replaced)
        fault_in(thread, &request, FAULT_STATE_REPLACED,
                 DETAIL(registers->set_at, registers->replaced_at));
    if (!is_modelled(thread, registers->words, op))
        return false;
    noc_issue(thread, &request);
    registers->is_current = true;
    return true;
}

struct register_place {
    struct command_buffer *buffer;
    uint32_t route;   /* the NOC and the buffer, as in an op */
    uint32_t address; /* as of the first buffer of NOC 0 */
};

static bool locate(struct thread *thread, uint32_t address, struct register_place *place) {
    uint32_t offset = address - NOC_REGS_START_ADDR;
    uint32_t noc = offset >> NOC_INSTANCE_OFFSET_BIT;
    uint32_t index = offset % (1U << NOC_INSTANCE_OFFSET_BIT) >> NOC_CMD_BUF_OFFSET_BIT;
    if (noc >= CRADLE_NOCS || index >= CRADLE_COMMAND_BUFFERS)
        return false;
    *place = (struct register_place){
        .buffer = &thread->noc.sides[noc].buffers[index],
        .route = noc << CRADLE_OP_NOC_SHIFT | index << CRADLE_OP_BUFFER_SHIFT,
        .address = NOC_REGS_START_ADDR + offset % (1U << NOC_CMD_BUF_OFFSET_BIT),
    };
    struct command_registers *registers = &place->buffer->registers;
    if (!registers->known)
        preset(thread, registers, place->route);
    if (!registers->is_current)
        take_from_api(place->buffer);
    return true;
}

RARE bool noc_registers_load(struct thread *thread, uint32_t address, uint32_t *value) {
    struct register_place place;
    if (!locate(thread, address, &place))
        return false;
    uint32_t number = WORD_OF(place.address);
    if (place.address == NOC_NODE_ID || place.address == NOC_CFG(NOC_ID_LOGICAL))
        *value = own_tile(thread, op_noc(place.route));
    else if (place.address == NOC_CMD_CTRL)
        *value = NOC_CTRL_STATUS_READY;
    else if (number == TAG)
        *value = NOC_PACKET_TAG_TRANSACTION_ID(place.buffer->trid);
    else if (number < COMMAND_REGISTERS)
        *value = place.buffer->registers.words[number];
    else
        return false;
    return true;
}

static bool store_tag(struct thread *thread, struct register_place place, uint32_t tag) {
    uint32_t trid = tag / NOC_PACKET_TAG_TRANSACTION_ID(1);
    struct cradle_request request = {CRADLE_SET_TRID | place.route, thread->site, .local = trid};
    noc_issue(thread, &request);
    return tag == NOC_PACKET_TAG_TRANSACTION_ID(trid);
}

RARE bool noc_registers_store(struct thread *thread, uint32_t address, uint32_t value) {
    struct register_place place;
    if (!locate(thread, address, &place))
        return false;
    uint32_t number = WORD_OF(place.address);
    if (place.address == NOC_CMD_CTRL)
        return value == NOC_CTRL_SEND_REQ && send(thread, place.buffer, place.route);
    if (number == TAG)
        return store_tag(thread, place, value);
    if (number >= COMMAND_REGISTERS || (UNUSED >> number & 1 && value != 0))
        return false;
    struct command_registers *registers = &place.buffer->registers;
    set_word(registers, number, value);
    registers->by_hand |= 1U << number;
    registers->replaced &= ~(1U << number);
    if (!registers->replaced)
        registers->set_at = thread->site;
    if (number == CONTROL)
        place.buffer->command_at = thread->site;
    give_to_api(place.buffer, place.route, thread->site);
    return true;
}
