#include "firmware/registers.h"

#include "abi/noc_registers.h"
#include "abi/rv32_execute.h"
#include "firmware/cb_counters.h"
#include "firmware/events.h"
#include "firmware/noc_counts.h"
#include "firmware/noc_registers.h"
#include "firmware/preempt.h"
#include "firmware/watchdog.h"

/* The wall clock counts the whole chip's instructions. */
static bool load_wall_clock(const struct thread *thread, uint32_t address, uint32_t *value) {
    uint64_t now = watchdog_time();
    *value = (uint32_t)(address == CRADLE_WALL_CLOCK_LOW ? now : now >> 32);
    if (address < CRADLE_WALL_CLOCK_LOW || address > CRADLE_WALL_CLOCK_HIGH)
        return false;
    if (launch->flags & LAUNCH_CYCLES)
        events_mark(EVENT_WALL_CLOCK, thread->agent, thread->site);
    return true;
}

static bool is_of_streams(uint32_t address) {
    return is_noc_register(address) && address >= NOC_OVERLAY_START_ADDR;
}

static bool is_of_own_noc(const struct thread *thread, uint32_t address) {
    return is_noc_register(address) && thread->risc->noc < CRADLE_NOCS;
}

static bool load(struct thread *thread, uint32_t address, uint32_t *value) {
    if (is_of_streams(address))
        return cb_counters_load(thread, address, value);
    if (is_of_own_noc(thread, address))
        return noc_counts_load(thread, address, value) ||
               noc_registers_load(thread, address, value);
    return load_wall_clock(thread, address, value);
}

static bool store(struct thread *thread, uint32_t address, uint32_t value) {
    if (is_of_streams(address))
        return cb_counters_store(thread, address, value);
    return is_of_own_noc(thread, address) && (noc_counts_store(thread, address, value) ||
                                              noc_registers_store(thread, address, value));
}

/* The compiler may narrow a load of which only the low half is used. */
static bool emulate_load(struct thread *thread, uint32_t instruction, uint32_t address) {
    uint32_t value, destination = rv32_rd(instruction);
    if (!load(thread, address, &value))
        return false;
    value &= UINT32_MAX >> (32 - 8 * rv32_access_bytes(instruction));
    if (destination != REGISTER_ZERO)
        thread->context.registers[destination] = rv32_extend_loaded(instruction, value);
    return true;
}

static bool emulate_store(struct thread *thread, uint32_t instruction, uint32_t address) {
    uint32_t source = rv32_rs2(instruction);
    return rv32_opcode(instruction) == OP_STORE && rv32_funct3(instruction) == FUNCT3_WORD &&
           store(thread, address, source == REGISTER_ZERO ? 0 : thread->context.registers[source]);
}

RARE bool registers_emulate(struct thread *thread, uint32_t instruction, uint32_t address) {
    bool loads = is_plain_or_polled_load(instruction);
    if (address % sizeof(uint32_t) != 0 ||
        !(loads ? emulate_load : emulate_store)(thread, instruction, address))
        return false;
    thread->context.registers[REGISTER_PC] += INSTRUCTION_BYTES;
    /* instret leaves out an access that faults, but not a poll, which is an illegal instruction. */
    thread->instructions += !loads || rv32_opcode(instruction) == OP_LOAD;
    if (loads && is_of_streams(address))
        preempt_poll(thread);
    return true;
}

RARE bool registers_emulate_counter(struct thread *thread, uint32_t instruction) {
    if (!reads_counter(instruction, OP_COUNTER))
        return false;
    uint32_t value, destination = rv32_rd(instruction);
    load_wall_clock(
        thread, instruction & COUNTER_UPPER_HALF ? CRADLE_WALL_CLOCK_HIGH : CRADLE_WALL_CLOCK_LOW,
        &value);
    if (destination != REGISTER_ZERO)
        thread->context.registers[destination] = value;
    thread->context.registers[REGISTER_PC] += INSTRUCTION_BYTES;
    return true;
}
