#include "firmware/poll.h"

#include <string.h>

#include "firmware/events.h"
#include "firmware/loop.h"
#include "firmware/machine.h"
#include "firmware/preempt.h"

static bool is_at_poll(const struct thread *thread) {
    const struct launch_image *image = thread->risc->image;
    uint32_t offset = thread->site - image->code_address;
    return launch->flags & LAUNCH_WATCH && offset < image->code_bytes &&
           image->roles[offset / INSTRUCTION_BYTES] == ROLE_POLL;
}

static void log_poll(const struct thread *thread, struct poll_event *poll) {
    poll->word = *(const uint32_t *)(thread->core->l1 + (poll->address & -sizeof(uint32_t)));
    memcpy(poll->registers, thread->context.registers, sizeof poll->registers);
    SEND(EVENT_POLL, thread->agent, thread->site, poll);
}

/* An instruction of a spin loop may also serve a loop over data, which must not pay as a wait does.
 */
static bool was_polled_lately(struct thread *thread, uint32_t address) {
    for (uint32_t i = 0; i < POLLED_WORDS; i++) {
        if (thread->polled_words[i] == address)
            return true;
    }
    thread->polled_words[thread->polled_word_count++ % POLLED_WORDS] = address;
    return false;
}

/* instret has counted the poll: QEMU leaves out a load that faults, but no illegal instruction. */
static bool carry_out(struct thread *thread, uint32_t word, uint32_t address) {
    uint32_t start = csr_read(instret);
    struct poll_event poll = {.address = address};
    poll.load_count = loop_look_ahead(thread, poll.loads);
    if (poll.load_count == 0)
        return false;
    if (address < CRADLE_CODE_BASE)
        log_poll(thread, &poll);
    thread->context.registers[rv32_rd(word)] = poll.loads[0];
    thread->context.registers[REGISTER_PC] += INSTRUCTION_BYTES;
    if (was_polled_lately(thread, address))
        preempt_after_polled_load(thread);
    else
        preempt_discount(csr_read(instret) - start);
    return true;
}

RARE bool poll_emulate(struct thread *thread, uint32_t *cause, uint32_t *address) {
    if (*cause != CAUSE_ILLEGAL_INSTRUCTION || !is_at_poll(thread))
        return false;
    uint32_t word = *(const uint32_t *)thread->site, base = rv32_rs1(word);
    *cause = CAUSE_LOAD_PAGE;
    *address = (base ? thread->context.registers[base] : 0) + rv32_i_immediate(word);
    return carry_out(thread, word, *address);
}
