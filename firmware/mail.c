#include "firmware/mail.h"

#include "firmware/events.h"
#include "firmware/scheduler.h"
#include "firmware/wait.h"

/* The HAL gives mailboxes only to the RISCs that have them. A stand-in takes the maths thread's. */
static uint32_t own_mailbox(const struct thread *thread) {
    uint32_t own = risc_mailbox(thread->risc->kind);
    return own < CRADLE_MAILBOXES ? own : CRADLE_MAILBOX_MATH;
}

static struct outbox *outbox_of(const struct thread *thread, uint32_t sender) {
    return &thread->core->outboxes[sender % CRADLE_MAILBOXES];
}

/* The outbox's count, if it holds nothing for that RISC. */
static uint32_t position_for(const struct thread *thread, const struct outbox *outbox) {
    uint32_t position = 0;
    while (position < outbox->count && outbox->words[position].to != own_mailbox(thread))
        position++;
    return position;
}

bool mail_has_room(const struct thread *thread) {
    return outbox_of(thread, own_mailbox(thread))->count < OUTBOX_WORDS;
}

bool mail_has_come(const struct thread *thread, uint32_t sender) {
    const struct outbox *outbox = outbox_of(thread, sender);
    return position_for(thread, outbox) < outbox->count;
}

static void record(const struct thread *thread, enum cradle_call call, uint32_t from, uint32_t to) {
    const struct mail_event event = {.call = call, .from = from, .to = to};
    if (logging())
        SEND(EVENT_MAIL, thread->agent, thread->site, &event);
    scheduler_note_progress();
    scheduler_recheck(thread->core);
}

void mail_write(struct thread *thread, uint32_t receiver, uint32_t value) {
    receiver %= CRADLE_MAILBOXES;
    wait_until_over(thread, (struct sync_call){CRADLE_CALL_MAILBOX_WRITE, receiver, 0});
    struct outbox *outbox = outbox_of(thread, own_mailbox(thread));
    outbox->words[outbox->count].to = receiver;
    outbox->words[outbox->count++].value = value;
    record(thread, CRADLE_CALL_MAILBOX_WRITE, own_mailbox(thread), receiver);
}

uint32_t mail_read(struct thread *thread, uint32_t sender) {
    sender %= CRADLE_MAILBOXES;
    wait_until_over(thread, (struct sync_call){CRADLE_CALL_MAILBOX_READ, sender, 0});
    struct outbox *outbox = outbox_of(thread, sender);
    uint32_t position = position_for(thread, outbox);
    uint32_t value = outbox->words[position].value;
    for (outbox->count--; position < outbox->count; position++)
        outbox->words[position] = outbox->words[position + 1];
    record(thread, CRADLE_CALL_MAILBOX_READ, sender, own_mailbox(thread));
    return value;
}
