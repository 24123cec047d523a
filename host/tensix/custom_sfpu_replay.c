/* Takes a thread's instructions as they are posted: records them, plays them, and queues them. */
#include "host/tensix/custom_sfpu.h"

static unsigned opcode_of(uint32_t instruction) {
    return instruction >> CRADLE_OPCODE_SHIFT;
}

static unsigned first_of(uint32_t replay) {
    return (replay >> 14) % REPLAY_LENGTH;
}

static unsigned count_of(uint32_t replay) {
    return ((replay >> 4) - 1) % (2 * REPLAY_LENGTH) + 1;
}

uint32_t replay_slots(uint32_t instruction) {
    uint32_t slots = 0;
    for (unsigned i = 0; i < count_of(instruction); i++) {
        bool is_early = (first_of(instruction) + i) % REPLAY_LENGTH < REPLAY_LENGTH / 2;
        slots |= SLOT_BIT(is_early ? SLOT_REPLAY : SLOT_REPLAY_END);
    }
    return slots;
}

/* A thread's jobs finish in order, so it need not wait for its own. */
static void queue_instruction(struct post *post, const struct cradle_command *command) {
    unsigned opcode = opcode_of(command->words[CRADLE_INSTRUCTION]);
    if (opcode == CRADLE_NOP || opcode == CRADLE_SFPNOP || opcode == CRADLE_STALLWAIT)
        return;
    if (post->trisc == CRADLE_UNPACK)
        return FAULT(post, FAULT_TENSIX_NOT_MODELLED, 0, PROBLEM_SFPU_ON_UNPACK);
    if (opcode == CRADLE_SFPLOAD || opcode == CRADLE_SFPSTORE) {
        section_check_use(post, 0, 1);
        if (post->trisc == CRADLE_MATH) {
            post->tensix->math.section_used = true;
            post->tensix->math.operation_site = command->site;
        }
    }
    post_job(post, JOB_VECTOR)->command = *command;
}

static void play(struct post *post, const struct replay_buffer *buffer) {
    struct cradle_command command = *post->command;
    uint32_t replay = command.words[CRADLE_INSTRUCTION];
    for (unsigned i = 0; i < count_of(replay); i++) {
        if (!buffer->instructions[(first_of(replay) + i) % REPLAY_LENGTH])
            command.op |= REPLAY_HAS_GAPS;
    }
    queue_instruction(post, &command);
    for (unsigned i = 0; i < count_of(replay) && !(command.op & REPLAY_HAS_GAPS); i++) {
        command.words[CRADLE_INSTRUCTION] =
            buffer->instructions[(first_of(replay) + i) % REPLAY_LENGTH];
        queue_instruction(post, &command);
    }
}

/* Only the vendor's compiler knows how many instructions an operation of sfpi's takes. */
static void record(struct post *post, struct replay_buffer *buffer) {
    uint32_t instruction = post->command->words[CRADLE_INSTRUCTION];
    if (post->command->op & CRADLE_VECTOR_NAMED || opcode_of(instruction) == CRADLE_REPLAY ||
        opcode_of(instruction) >= CRADLE_SET_ADDRESS_MODE) {
        buffer->left = 0;
        return FAULT(post, FAULT_TENSIX_NOT_MODELLED, 0, PROBLEM_RECORDING);
    }
    buffer->instructions[buffer->next++ % REPLAY_LENGTH] = instruction;
    buffer->left--;
    if (buffer->executes)
        queue_instruction(post, post->command);
}

void post_vector(struct post *post) {
    struct replay_buffer *buffer = &post->tensix->custom->replay[post->trisc];
    uint32_t instruction = post->command->words[CRADLE_INSTRUCTION];
    if (buffer->left > 0)
        return record(post, buffer);
    if (opcode_of(instruction) == CRADLE_REPLAY && !(instruction & REPLAY_RECORDS))
        return play(post, buffer);
    if (opcode_of(instruction) == CRADLE_REPLAY) {
        buffer->next = first_of(instruction);
        buffer->left = count_of(instruction);
        buffer->executes = instruction & REPLAY_EXECUTES;
    }
    queue_instruction(post, post->command);
}
