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

    ATOMIC_BUFFER = 3,   /* in dedicated mode */
    DYNAMIC_BUFFERS = 2, /* of each RISC, with BRISC's first */
    VC_MASK = 7,
    VCS_IN_A_CLASS = 2,
    MULTICAST_VC_CLASS = 2, /* unicasts have those below it */
    CONTROL_BITS = NOC_CMD_AT | NOC_CMD_WR | NOC_CMD_WR_INLINE | NOC_CMD_RESP_MARKED |
                   NOC_CMD_BRCST_PACKET | NOC_CMD_VC_LINKED | NOC_CMD_VC_STATIC |
                   NOC_CMD_PATH_RESERVE | NOC_CMD_STATIC_VC(VC_MASK) | NOC_CMD_BRCST_XY(1) |
                   NOC_CMD_BRCST_SRC_INCLUDE | NOC_CMD_ARB_PRIORITY(0xF),
    INCREMENT = NOC_AT_INS(NOC_AT_INS_INCR_GET) | NOC_AT_WRAP(31),
    LINE_BYTES = 16, /* an atomic names a word, and an inline write its bytes, within so many */
    WORD_ENABLES = 0xF,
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

/* The two halves of the register enable the same bytes. */
static uint32_t enables_in_line(const uint32_t *words) {
    return (uint16_t)(words[LENGTH] | words[LENGTH] >> LINE_BYTES);
}

static uint32_t encode(const struct command_buffer *buffer, uint32_t field) {
    const struct command_state *held = &buffer->held;
    if (field != CRADLE_STATE_SIZE)
        return field == CRADLE_STATE_TILE      ? held->tile >> CRADLE_TILE_SHIFT
               : field == CRADLE_STATE_ADDRESS ? held->address
                                               : held->value;
    if (op_kind(buffer->command) == CRADLE_INCREMENT)
        return INCREMENT | NOC_AT_IND_32(held->address % LINE_BYTES / sizeof(uint32_t));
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
        state.address = (state.address & -LINE_BYTES) + state.size * sizeof(uint32_t) % LINE_BYTES;
        state.size = sizeof(uint32_t);
    } else if (op_kind(op) == CRADLE_INLINE_WRITE) {
        state.size = enables_in_line(words) >> state.address % LINE_BYTES;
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
static struct command_registers presets_of(const struct thread *thread, uint32_t route) {
    struct command_registers presets = {.known = UNUSED};
    uint32_t buffer = op_command_buffer(route);
    set_word(&presets, (buffer % 2 ? RETURN : TARGET) + TILE, own_tile(thread, op_noc(route)));
    if (buffer == CRADLE_READ_BUFFER && !thread->risc->dynamic_noc)
        set_word(&presets, CONTROL, control_of(CRADLE_READ | 1U << CRADLE_OP_VC_SHIFT));
    if (buffer == ATOMIC_BUFFER && !thread->risc->dynamic_noc)
        set_word(&presets, RETURN, MEM_NOC_ATOMIC_RET_VAL_ADDR);
    return presets;
}

static bool returns_old_value(uint32_t op) {
    return op_kind(op) == CRADLE_INCREMENT && !(op & CRADLE_POSTED);
}

/* Those that a call of the API needs for such a request, but does not set if they are preset. */
static uint32_t presets_needed(uint32_t op) {
    if (returns_old_value(op))
        return 1U << RETURN | 1U << (RETURN + TILE);
    if (op_carries_value(op))
        return 0;
    return 1U << (near_end(op) + TILE) | (uint32_t)(op_kind(op) == CRADLE_READ) << CONTROL;
}

static uint32_t address_of_first(uint32_t registers) {
    return NOC_REGS_START_ADDR + (uint32_t)__builtin_ctz(registers) * sizeof(uint32_t);
}

static uint32_t route_of(uint32_t noc, uint32_t buffer) {
    return noc << CRADLE_OP_NOC_SHIFT | buffer << CRADLE_OP_BUFFER_SHIFT;
}

/* Those that the kernel has changed by hand. A read may take another channel. */
static uint32_t changed_presets(const struct thread *thread, uint32_t route) {
    const struct command_registers *registers =
        &thread->noc.sides[op_noc(route)].buffers[op_command_buffer(route)].registers;
    const struct command_registers presets = presets_of(thread, route);
    uint32_t changed = 0;
    for (uint32_t set = presets.known & registers->by_hand; set; set &= set - 1) {
        uint32_t number = (uint32_t)__builtin_ctz(set), value = registers->words[number];
        if (number == CONTROL ? op_kind(op_of(value)) != CRADLE_READ
                              : value != presets.words[number])
            changed |= 1U << number;
    }
    return changed;
}

RARE void noc_registers_check_presets(struct thread *thread, const struct cradle_request *request) {
    uint32_t wrong = changed_presets(thread, request->op) & presets_needed(request->op);
    if (wrong)
        fault_in(thread, request, FAULT_PRESET_CHANGED,
                 DETAIL(address_of_first(wrong),
                        buffer_of(&thread->noc, request->op)->registers.set_at));
}

void noc_registers_report_at_exit(const struct thread *thread, uint32_t noc) {
    for (uint32_t i = 0; i < CRADLE_COMMAND_BUFFERS; i++) {
        const struct command_registers *registers = &thread->noc.sides[noc].buffers[i].registers;
        uint32_t changed = registers->by_hand ? changed_presets(thread, route_of(noc, i)) : 0;
        if (changed)
            fault_report_at(thread->agent, registers->set_at, FAULT_PRESET_LEFT,
                            DETAIL(address_of_first(changed), route_of(noc, i)));
    }
}

/* 0 if the RISC has left the buffer alone. */
static uint32_t site_of_use(const struct command_buffer *buffer) {
    return buffer->used_at ?: buffer->set_at ?: buffer->trid_at;
}

void noc_registers_report_shared(const struct thread *thread, const struct thread *owner,
                                 uint32_t noc) {
    uint32_t first = owner->risc->kind == RISC_BRISC ? 0 : DYNAMIC_BUFFERS;
    for (uint32_t i = first; i < first + DYNAMIC_BUFFERS; i++) {
        uint32_t site = site_of_use(&thread->noc.sides[noc].buffers[i]);
        uint32_t owners_site = site_of_use(&owner->noc.sides[noc].buffers[i]);
        if (site && owners_site)
            fault_report_at(thread->agent, site, FAULT_BUFFER_SHARED,
                            DETAIL(owner->agent, route_of(noc, i), owners_site));
    }
}

/* A set_state call changes registers on purpose; another request does so in passing. */
static void take_from_api(const struct thread *thread, struct command_buffer *buffer) {
    struct command_registers *registers = &buffer->registers;
    uint32_t op = buffer->command;
    uint32_t in_passing =
        registers_of(op, state_replaced_fields(buffer) | (STATE_FIELDS & ~buffer->meant_fields)) |
        (buffer->command_at != buffer->set_at) << CONTROL;
    const struct command_registers before = *registers;
    for (uint32_t fields = buffer->held_fields; fields; fields &= fields - 1)
        set_word(registers, register_of(op, fields & -fields), encode(buffer, fields & -fields));
    if (returns_old_value(op) && thread->risc->dynamic_noc)
        set_word(registers, RETURN, MEM_NOC_ATOMIC_RET_VAL_ADDR);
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
    uint32_t control = words[CONTROL];
    if (control & ~CONTROL_BITS || !(control & NOC_CMD_VC_STATIC) ||
        (control & NOC_CMD_AT && control & NOC_CMD_WR))
        return false;
    if (op_kind(op) == CRADLE_INLINE_WRITE)
        return (enables_in_line(words) & ~((uint32_t)WORD_ENABLES << words[TARGET] % LINE_BYTES)) ==
               0;
    bool ends_here = words[near_end(op) + TILE] == own_tile(thread, op_noc(op));
    if (op_kind(op) != CRADLE_INCREMENT)
        return ends_here && !(op_kind(op) == CRADLE_READ && op & CRADLE_MULTICAST);
    if ((words[LENGTH] & ~NOC_AT_IND_32(3U)) != INCREMENT)
        return false;
    return returns_old_value(op) ? ends_here && words[RETURN] == MEM_NOC_ATOMIC_RET_VAL_ADDR
                                 : !launch->increments_always_acknowledged;
}

/* A read of the API's leaves its own destination where an increment's old value will go. */
static bool is_set_for(const struct command_registers *registers, uint32_t op) {
    uint32_t needed = registers_of(op, STATE_FIELDS) | 1U << CONTROL;
    return (needed & ~registers->known) == 0 &&
           (!returns_old_value(op) || registers->by_hand >> RETURN & 1 ||
            registers->words[RETURN] == MEM_NOC_ATOMIC_RET_VAL_ADDR);
}

static bool suits_channel(uint32_t op) {
    uint32_t group = op_vc(op) / VCS_IN_A_CLASS;
    return op & CRADLE_MULTICAST ? group == MULTICAST_VC_CLASS : group < MULTICAST_VC_CLASS;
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
    if (!is_set_for(registers, op)) {
        fault_in(thread, &request, FAULT_STATE_NOT_SET, NO_DETAIL);
        return true;
    }
    if (registers->replaced & (registers_of(op, STATE_FIELDS) | presets_needed(op) | 1U << CONTROL))
        fault_in(thread, &request, FAULT_STATE_REPLACED,
                 DETAIL(registers->set_at, registers->replaced_at));
    if (!is_modelled(thread, registers->words, op))
        return false;
    if (!suits_channel(op))
        fault_in(thread, &request, FAULT_WRONG_CHANNEL, NO_DETAIL);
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
        .route = route_of(noc, index),
        .address = NOC_REGS_START_ADDR + offset % (1U << NOC_CMD_BUF_OFFSET_BIT),
    };
    struct command_registers *registers = &place->buffer->registers;
    if (!registers->known) {
        struct command_registers presets = presets_of(thread, place->route);
        presets.ready_before = registers->ready_before;
        *registers = presets;
    }
    if (!registers->is_current)
        take_from_api(thread, place->buffer);
    return true;
}

RARE bool noc_registers_load(struct thread *thread, uint32_t address, uint32_t *value) {
    struct register_place place;
    if (!locate(thread, address, &place))
        return false;
    uint32_t number = WORD_OF(place.address);
    if (place.address == NOC_CMD_CTRL)
        place.buffer->registers.ready_before = thread->noc.issued;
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

static bool holds_unsent(const struct queue *queue, struct register_place place) {
    for (uint32_t i = queue->count; i-- > 0;) {
        const struct transfer *transfer = &queue->transfers[i];
        if ((int32_t)(transfer->serial - place.buffer->registers.ready_before) < 0)
            break;
        if (route_of(op_noc(transfer->op), op_command_buffer(transfer->op)) == place.route)
            return true;
    }
    return false;
}

/* The NOC reads a buffer's registers at some time after the store to NOC_CMD_CTRL. */
static void check_ready(struct thread *thread, struct register_place place) {
    if (holds_unsent(&thread->noc.reads, place) || holds_unsent(&thread->noc.writes, place))
        fault_here(thread, FAULT_BUFFER_BUSY, DETAIL(place.address, place.route));
    place.buffer->registers.ready_before = thread->noc.issued;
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
    check_ready(thread, place);
    if (place.address == NOC_CMD_CTRL)
        return value == NOC_CTRL_SEND_REQ && send(thread, place.buffer, place.route);
    if (number == TAG)
        return store_tag(thread, place, value);
    if (number >= COMMAND_REGISTERS || (UNUSED >> number & 1 && value != 0))
        return false;
    struct command_registers *registers = &place.buffer->registers;
    set_word(registers, number, value);
    registers->by_hand |= 1U << number;
    if (changed_presets(thread, place.route))
        thread->noc.sides[op_noc(place.route)].irregular = true;
    registers->replaced &= ~(1U << number);
    if (!registers->replaced)
        registers->set_at = thread->site;
    if (number == CONTROL)
        place.buffer->command_at = thread->site;
    give_to_api(place.buffer, place.route, thread->site);
    return true;
}
