// What the rules of this folder share. A, B and C are the NCRISCs, on NOC 0, of a row of
// three cores; A2 and B2 are the BRISCs beside the first two.
#pragma once

#include "api/dataflow/dataflow_api.h"
#include "experimental/noc_semaphore.h"

#define INLINED __attribute__((always_inline))
#define SHORTHAND inline INLINED

// `kind` is the finding that test_sanitizer.py expects of the faulty run.
#define RULE(name, kind) __attribute__((noinline)) void name(bool faulty)

#ifdef COMPILE_FOR_NCRISC
#define ME get_absolute_logical_x()
#else
#define ME (3 + get_absolute_logical_x())
#endif
enum { A, B, C, A2, B2 };

enum : uint32_t { PAGE = 256, QUEUE = 0, SCRATCH = 1 };
enum : uint32_t { SCENARIO, FAULTY, SRC, DST, PADDED, SHARD, NOC_Y, FIRST_NOC_X };

SHORTHAND uint32_t arg(uint32_t index) {
    return get_common_arg_val<uint32_t>(index);
}

SHORTHAND uint64_t page_of(uint32_t tensor, uint32_t page) {
    return get_noc_addr_from_bank_id<true>(page, arg(tensor));
}

SHORTHAND uint64_t on(uint32_t core, uint32_t address, uint8_t noc = noc_index) {
    return get_noc_addr(arg(FIRST_NOC_X + core), arg(NOC_Y), address, noc);
}

SHORTHAND uint64_t on_b_and_c(uint32_t address) {
    return get_noc_multicast_addr(arg(FIRST_NOC_X + B), arg(NOC_Y), arg(FIRST_NOC_X + C),
                                  arg(NOC_Y), address);
}

SHORTHAND uint32_t slot(uint32_t index) {
    return get_write_ptr(SCRATCH) + index * PAGE;
}

SHORTHAND volatile uint32_t *words(uint32_t address) {
    return reinterpret_cast<volatile uint32_t *>(address);
}

SHORTHAND void *bytes(uint32_t address) {
    return reinterpret_cast<void *>(address);
}

SHORTHAND volatile uint32_t *sem(uint32_t id) {
    return words(get_semaphore(id));
}

SHORTHAND void use(uint32_t value) {
    asm volatile("" : : "r"(value));
}

SHORTHAND void fill(uint32_t address) {
    memset(bytes(address), 1, PAGE);
}

__attribute__((noinline)) uint32_t peek(volatile uint32_t *word) {
    invalidate_l1_cache();
    return *word;
}

__attribute__((noinline)) bool is_up(volatile uint32_t *flag) {
    return peek(flag) != 0;
}

SHORTHAND void signal(uint32_t core, uint32_t id) {
    noc_semaphore_inc(on(core, get_semaphore(id)), 1);
}
