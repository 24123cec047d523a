/*
 * A sanitizer that is given made-up events. Core 0 has agents 0 and 1, and core 1 has agents 2 and
 * 3; an agent's NOC is its parity. Each core has one buffer, and a semaphore for each agent.
 */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "host/analysis/sanitize/state.h"

enum { LOG_AGENTS = 4, LOG_CB_PAGES = 2, LOG_SEMAPHORES = 0xA000, LOG_DATA = 0x20000 };
enum { LOG_DATA_BYTES = 0x10000 }; /* written already, in both cores and in NODE_FIRST_DRAM */

struct log_bench {
    struct chip chip;
    struct semaphore semaphore;
    struct kernel kernels[CRADLE_NOCS];
    cradle_report *report;
    struct guest *guest;
    struct launch_request request;
    struct sanitizer *sanitizer;
    struct listener listener;
    uint64_t events;
    uint32_t serials[LOG_AGENTS];
};

struct log_bench *log_bench_new(void);
void log_bench_free(struct log_bench *bench);

typedef struct log_bench LogBench;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LogBench, log_bench_free)

void log_access(LogBench *bench, unsigned agent, enum access_kind kind, uint32_t address,
                uint32_t size);

/* Returns the serial. `far.size` is the transfer's, and an increment adds `local`. */
uint32_t log_issue(LogBench *bench, unsigned agent, uint32_t op, uint32_t local, struct range far);
void log_land(LogBench *bench, unsigned agent, uint32_t serial, uint32_t value);
void log_noc_wait(LogBench *bench, unsigned agent, unsigned noc, uint32_t awaited);
void log_cb(LogBench *bench, unsigned agent, enum cradle_call call, uint32_t pages);

/* Increments the sender's semaphore on that core, where it lands at once and makes `value`. */
void log_signal(LogBench *bench, unsigned sender, unsigned core, uint32_t value);
void log_wait_min(LogBench *bench, unsigned agent, unsigned sender, uint32_t value);

static inline unsigned log_core(unsigned agent) {
    return agent / CRADLE_NOCS;
}

static inline unsigned log_findings(const LogBench *bench) {
    return bench->report->findings.count;
}
