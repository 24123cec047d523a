#include "host/image/opcodes.h"

#include "abi/rv32.h"

/* A mask and a match, from the fields that tell an instruction apart. */
#define BY_OPCODE(opcode) 0x7FU, (opcode)
#define BY_FUNCT3(opcode, funct3) 0x707FU, (opcode) | (funct3) << 12
#define BY_FUNCT5(funct5) 0xF800707FU, OP_ATOMIC | 2U << 12 | (uint32_t)(funct5) << 27
#define BY_FUNCT7(opcode, funct3, funct7) 0xFE00707FU, (opcode) | (funct3) << 12 | (funct7) << 25
#define BY_FUNCT12(opcode, funct3, funct12) 0xFFF0707FU, (opcode) | (funct3) << 12 | (funct12) << 20
#define EXACTLY(bits) 0xFFFFFFFFU, (bits)

struct opcode_pattern {
    const char *name;
    uint32_t mask;
    uint32_t match;
};

// clang-format off
static const struct opcode_pattern BASE[] = {
    {"lui", BY_OPCODE(OP_LUI)}, {"auipc", BY_OPCODE(OP_AUIPC)}, {"jal", BY_OPCODE(OP_JAL)},
    {"jalr", BY_FUNCT3(OP_JALR, 0)}, {"beq", BY_FUNCT3(OP_BRANCH, 0)},
    {"bne", BY_FUNCT3(OP_BRANCH, 1)}, {"blt", BY_FUNCT3(OP_BRANCH, 4)},
    {"bge", BY_FUNCT3(OP_BRANCH, 5)}, {"bltu", BY_FUNCT3(OP_BRANCH, 6)},
    {"bgeu", BY_FUNCT3(OP_BRANCH, 7)}, {"lb", BY_FUNCT3(OP_LOAD, 0)}, {"lh", BY_FUNCT3(OP_LOAD, 1)},
    {"lw", BY_FUNCT3(OP_LOAD, 2)}, {"lbu", BY_FUNCT3(OP_LOAD, 4)}, {"lhu", BY_FUNCT3(OP_LOAD, 5)},
    {"sb", BY_FUNCT3(OP_STORE, 0)}, {"sh", BY_FUNCT3(OP_STORE, 1)}, {"sw", BY_FUNCT3(OP_STORE, 2)},
    {"addi", BY_FUNCT3(OP_IMMEDIATE, 0)}, {"slti", BY_FUNCT3(OP_IMMEDIATE, 2)},
    {"sltiu", BY_FUNCT3(OP_IMMEDIATE, 3)}, {"xori", BY_FUNCT3(OP_IMMEDIATE, 4)},
    {"ori", BY_FUNCT3(OP_IMMEDIATE, 6)}, {"andi", BY_FUNCT3(OP_IMMEDIATE, 7)},
    {"slli", BY_FUNCT7(OP_IMMEDIATE, 1, 0)}, {"srli", BY_FUNCT7(OP_IMMEDIATE, 5, 0)},
    {"srai", BY_FUNCT7(OP_IMMEDIATE, 5, 0x20)}, {"add", BY_FUNCT7(OP_REGISTER, 0, 0)},
    {"sub", BY_FUNCT7(OP_REGISTER, 0, 0x20)}, {"sll", BY_FUNCT7(OP_REGISTER, 1, 0)},
    {"slt", BY_FUNCT7(OP_REGISTER, 2, 0)}, {"sltu", BY_FUNCT7(OP_REGISTER, 3, 0)},
    {"xor", BY_FUNCT7(OP_REGISTER, 4, 0)}, {"srl", BY_FUNCT7(OP_REGISTER, 5, 0)},
    {"sra", BY_FUNCT7(OP_REGISTER, 5, 0x20)}, {"or", BY_FUNCT7(OP_REGISTER, 6, 0)},
    {"and", BY_FUNCT7(OP_REGISTER, 7, 0)}, {"mul", BY_FUNCT7(OP_REGISTER, 0, 1)},
    {"mulh", BY_FUNCT7(OP_REGISTER, 1, 1)}, {"mulhsu", BY_FUNCT7(OP_REGISTER, 2, 1)},
    {"mulhu", BY_FUNCT7(OP_REGISTER, 3, 1)}, {"div", BY_FUNCT7(OP_REGISTER, 4, 1)},
    {"divu", BY_FUNCT7(OP_REGISTER, 5, 1)}, {"rem", BY_FUNCT7(OP_REGISTER, 6, 1)},
    {"remu", BY_FUNCT7(OP_REGISTER, 7, 1)}, {"fence", BY_FUNCT3(OP_FENCE, 0)},
    {"csrrs", 0xF7CFF07F, 0xC0002073}, /* cycle, time and instret, either half, with no write */
    {0},
};

static const struct opcode_pattern ATOMIC[] = {
    {"amoadd.w", BY_FUNCT5(0x00)}, {"amoswap.w", BY_FUNCT5(0x01)}, {"amoxor.w", BY_FUNCT5(0x04)},
    {"amoor.w", BY_FUNCT5(0x08)}, {"amoand.w", BY_FUNCT5(0x0C)}, {"amomin.w", BY_FUNCT5(0x10)},
    {"amomax.w", BY_FUNCT5(0x14)}, {"amominu.w", BY_FUNCT5(0x18)}, {"amomaxu.w", BY_FUNCT5(0x1C)},
    {0},
};

static const struct opcode_pattern BITMANIP[] = {
    {"sh1add", BY_FUNCT7(OP_REGISTER, 2, 0x10)}, {"sh2add", BY_FUNCT7(OP_REGISTER, 4, 0x10)},
    {"sh3add", BY_FUNCT7(OP_REGISTER, 6, 0x10)}, {"xnor", BY_FUNCT7(OP_REGISTER, 4, 0x20)},
    {"orn", BY_FUNCT7(OP_REGISTER, 6, 0x20)}, {"andn", BY_FUNCT7(OP_REGISTER, 7, 0x20)},
    {"min", BY_FUNCT7(OP_REGISTER, 4, 0x05)}, {"minu", BY_FUNCT7(OP_REGISTER, 5, 0x05)},
    {"max", BY_FUNCT7(OP_REGISTER, 6, 0x05)}, {"maxu", BY_FUNCT7(OP_REGISTER, 7, 0x05)},
    {"rol", BY_FUNCT7(OP_REGISTER, 1, 0x30)}, {"ror", BY_FUNCT7(OP_REGISTER, 5, 0x30)},
    {"rori", BY_FUNCT7(OP_IMMEDIATE, 5, 0x30)}, {"clz", BY_FUNCT12(OP_IMMEDIATE, 1, 0x600)},
    {"ctz", BY_FUNCT12(OP_IMMEDIATE, 1, 0x601)}, {"cpop", BY_FUNCT12(OP_IMMEDIATE, 1, 0x602)},
    {"sext.b", BY_FUNCT12(OP_IMMEDIATE, 1, 0x604)}, {"sext.h", BY_FUNCT12(OP_IMMEDIATE, 1, 0x605)},
    {"zext.h", BY_FUNCT12(OP_REGISTER, 4, 0x080)}, {"orc.b", BY_FUNCT12(OP_IMMEDIATE, 5, 0x287)},
    {"rev8", BY_FUNCT12(OP_IMMEDIATE, 5, 0x698)},
    {0},
};

static const struct opcode_pattern RESERVATION[] = {
    {"lr.w", BY_FUNCT5(0x02)}, {"sc.w", BY_FUNCT5(0x03)},
    {0},
};

static const struct opcode_pattern COMPRESSED[] = {
    {"compressed", 1, 0}, {"compressed", 2, 0},
    {0},
};

static const struct opcode_pattern FLOAT[] = {
    {"float", 0x5F, 0x07}, /* loads and stores */
    {"float", 0x73, 0x43}, /* fused multiply and add */
    {"float", BY_OPCODE(OP_FLOAT)},
    {0},
};

static const struct opcode_pattern SYSTEM_PATTERNS[] = {
    {"ecall", EXACTLY(0x00000073)}, {"ebreak", EXACTLY(0x00100073)}, {"sret", EXACTLY(0x10200073)},
    {"mret", EXACTLY(0x30200073)}, {"wfi", EXACTLY(0x10500073)}, {"unimp", EXACTLY(0xC0001073)},
    {"sfence.vma", BY_FUNCT7(OP_SYSTEM, 0, 0x09)}, {"fence.i", BY_FUNCT3(OP_FENCE, 1)},
    {"csrrw", BY_FUNCT3(OP_SYSTEM, 1)}, {"csrrs", BY_FUNCT3(OP_SYSTEM, 2)},
    {"csrrc", BY_FUNCT3(OP_SYSTEM, 3)}, {"csrrwi", BY_FUNCT3(OP_SYSTEM, 5)},
    {"csrrsi", BY_FUNCT3(OP_SYSTEM, 6)}, {"csrrci", BY_FUNCT3(OP_SYSTEM, 7)},
    {0},
};
// clang-format on

static const struct opcode_pattern *const PATTERNS[EXTENSION_UNKNOWN] = {
    [EXTENSION_BASE] = BASE,
    [EXTENSION_ATOMIC] = ATOMIC,
    [EXTENSION_BITMANIP] = BITMANIP,
    [EXTENSION_RESERVATION] = RESERVATION,
    [EXTENSION_COMPRESSED] = COMPRESSED,
    [EXTENSION_FLOAT] = FLOAT,
    [EXTENSION_SYSTEM] = SYSTEM_PATTERNS,
};

struct instruction instruction_decode(uint32_t bits) {
    for (enum isa_extension extension = 0; extension < EXTENSION_UNKNOWN; extension++) {
        for (const struct opcode_pattern *pattern = PATTERNS[extension]; pattern->name; pattern++) {
            if ((bits & pattern->mask) == pattern->match)
                return (struct instruction){0, bits, pattern->name, extension};
        }
    }
    return (struct instruction){0, bits, "unknown", EXTENSION_UNKNOWN};
}

static void decode_run(const struct segment *run, struct instruction_list *instructions) {
    for (uint32_t offset = 0, length; offset < run->size; offset += length) {
        uint32_t bits = 0;
        length = (run->bytes[offset] & 3) == 3 ? 4 : 2;
        memcpy(&bits, run->bytes + offset, MIN(length, run->size - offset));
        struct instruction instruction = instruction_decode(bits);
        instruction.address = run->address + offset;
        if (bits != 0)
            list_add(instructions, instruction);
    }
}

struct instruction_list image_decode(const struct image *image) {
    struct instruction_list instructions = {0};
    AUTO_LIST struct segment_list runs = image_instructions(image);
    FOR_EACH (run, runs)
        decode_run(&run, &instructions);
    return instructions;
}
