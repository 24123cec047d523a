#include "host/image/audit.h"

/* slli x0, x0, 31; ebreak. QEMU takes it as a call to its host, with the user's rights. */
static const uint32_t SEMIHOSTING_CALL[] = {0x01F01013, 0x00100073};

static const char *const LACKS[] = {
    [EXTENSION_ATOMIC] = "atomic instructions",
    [EXTENSION_BITMANIP] = "Zba or Zbb instructions",
    [EXTENSION_RESERVATION] = "load-reserved or store-conditional instructions",
    [EXTENSION_COMPRESSED] = "compressed instructions",
    [EXTENSION_FLOAT] = "floating-point instructions for kernels",
    [EXTENSION_SYSTEM] = "system calls or privileged instructions",
    [EXTENSION_UNKNOWN] = "such instruction",
};

static bool board_has(const struct board *board, enum isa_extension extension) {
    return extension == EXTENSION_BASE || (extension == EXTENSION_ATOMIC && board->has_atomics) ||
           (extension == EXTENSION_BITMANIP && board->has_bitmanip);
}

/* A compiler puts a trap on paths that must never be taken. The firmware reports one that is. */
static bool is_trap(const struct instruction *instruction) {
    return g_str_equal(instruction->name, "unimp") || g_str_equal(instruction->name, "ebreak");
}

/* Of the instructions that audit_image() gives. */
bool audit_is_semihosting(const struct instruction *instruction) {
    return instruction->bits == SEMIHOSTING_CALL[1];
}

/* By its bytes, since data among the code can put a decoder out of step. */
static void add_semihosting_calls(const struct segment *code, struct instruction_list *lacking) {
    for (uint32_t offset = 0; offset + sizeof SEMIHOSTING_CALL <= code->file_size; offset += 2) {
        if (memcmp(code->bytes + offset, SEMIHOSTING_CALL, sizeof SEMIHOSTING_CALL) != 0)
            continue;
        struct instruction call = instruction_decode(SEMIHOSTING_CALL[1]);
        call.address = code->address + offset + sizeof *SEMIHOSTING_CALL;
        list_add(lacking, call);
    }
}

struct instruction_list audit_image(const struct image *image, const struct board *board) {
    AUTO_LIST struct instruction_list instructions = image_decode(image);
    struct instruction_list lacking = {0};
    add_semihosting_calls(&image->code, &lacking);
    FOR_EACH (instruction, instructions) {
        if (!board_has(board, instruction.extension) && !is_trap(&instruction))
            list_add(&lacking, instruction);
    }
    return lacking;
}

char *audit_describe(const struct instruction *instruction, const struct board *board) {
    const char *lack =
        audit_is_semihosting(instruction) ? "semihosting calls" : LACKS[instruction->extension];
    return g_strdup_printf("the %s has no %s (%s, 0x%08x)", board->name, lack, instruction->name,
                           instruction->bits);
}
