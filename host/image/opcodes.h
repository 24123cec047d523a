/* Names rv32 instructions, and says which part of the ISA each belongs to. */
#pragma once

#include "host/image/image.h"

enum isa_extension {
    EXTENSION_BASE,     /* I and M, and reading the counters: every board has these */
    EXTENSION_ATOMIC,   /* Zaamo */
    EXTENSION_BITMANIP, /* Zba and Zbb */
    EXTENSION_RESERVATION,
    EXTENSION_COMPRESSED,
    EXTENSION_FLOAT,
    EXTENSION_SYSTEM,
    EXTENSION_UNKNOWN,
};

struct instruction {
    uint32_t address;
    uint32_t bits;
    const char *name; /* "addi", never an alias; or its group's, such as "float" */
    enum isa_extension extension;
};

struct instruction_list LIST_OF(struct instruction);

struct instruction instruction_decode(uint32_t bits);

/* Every instruction of the image, by address. Zeros that pad the code are left out. */
struct instruction_list image_decode(const struct image *image);
