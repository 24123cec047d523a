/*
 * Kernel images: building them, and reading their code, symbols and source lines.
 *
 * An image comes from images_build() or image_open(), and does not change afterwards. Any number of
 * threads may query it at once.
 */
#pragma once

#include "abi/events.h"
#include "host/model/program/program.h"

/* The main file of every kernel's translation unit, under share/cradle. */
#define KERNEL_UNIT "hal/runtime/kernel.cpp"

struct image_recipe {
    const struct chip *chip;
    const struct program *program; /* for its buffers' formats and tiles */
    const struct kernel *kernel;
    const char *cxx;        /* NULL for the default */
    unsigned slot;          /* where its code goes: abi/memory_map.h */
    bool debug;             /* built to be stepped, not to be fast */
    bool unoptimized;       /* for coverage; under `debug`, the builder's own choice */
    struct file_memo *memo; /* kept between builds, or NULL; only the first recipe's is used */
};

static inline uint32_t image_local_ram_bytes(const struct image_recipe *recipe) {
    return recipe->chip->board->local_ram_bytes[recipe->kernel->risc];
}

struct segment {
    uint32_t address;
    uint32_t size;      /* in memory */
    uint32_t file_size; /* the rest is zero */
    const uint8_t *bytes;
};

struct segment_list LIST_OF(struct segment);

static inline bool segment_holds(const struct segment *segment, uint32_t address) {
    return address - segment->address < segment->size;
}

/* The firmware jumps to `entry` with the stack pointer at `data.address`. */
struct image {
    char *path;           /* of the ELF file, in the cache */
    char *warnings;       /* what the compiler printed, or "" */
    GPtrArray *sources;   /* the kernel and the user's headers, interned; NULL from image_open() */
    GBytes *elf;          /* the file's bytes, which stay even if the cache evicts it */
    const char *compiler; /* its version, interned; NULL from image_open() */
    bool for_the_card;    /* neither a stand-in nor enlarged by `debug` */
    uint32_t code_bytes;  /* of instructions, less what posts the SFPU's; `code` has strings too */
    uint32_t entry;
    struct segment code;
    struct segment data; /* ends at the top of local RAM */
    struct image_reader *reader;
};

struct image_list LIST_OF(struct image *);

/* A line in one of the user's files. The strings are interned. */
struct frame {
    const char *file;
    const char *function;
    unsigned line;
};

struct frame_list LIST_OF(struct frame);

/*
 * Builds the images in parallel, or takes them from the cache, and appends them to `images`; on
 * failure, none. A compile error is bad input, and its message is what the compiler printed.
 */
bool images_build(const struct image_recipe *recipes, size_t count, struct image_list *images,
                  GError **error);

/* Reads any ELF file with one segment of code and at most one of data, such as the firmware. */
struct image *image_open(const char *path, GError **error);
void image_free(struct image *image);

typedef struct image Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

/* The address of the symbol of that (mangled) name, or 0. */
uint32_t image_symbol(const struct image *image, const char *name);

/* Where the HAL and the standard library's headers lie; NULL from image_open(). */
const GPtrArray *image_library_folders(const struct image *image);

/* The parts of `code` that hold instructions. */
struct segment_list image_instructions(const struct image *image);

/*
 * Appends the frame of `pc` and those of the calls inlined around it, innermost first. The
 * HAL and the standard library are left out. Returns whether the chain reaches kernel_main.
 */
bool image_frames_at(const struct image *image, uint32_t pc, struct frame_list *frames);

/* The HAL's or the library's function that the user's innermost line calls there, or NULL. */
const char *image_library_call_at(const struct image *image, uint32_t pc);

struct line_start {
    uint32_t address;
    uint32_t function; /* the address of the one that holds it, and is not inlined */
};

struct line_start_list LIST_OF(struct line_start);

/*
 * Each instruction with which a line, or a call that is inlined, starts or goes on; by address.
 * The others may have no line of their own, and then seem to have that of the one before.
 */
struct line_start_list image_line_starts(const struct image *image);

/* Where each range of code starts that is inlined from a function of that name. */
struct word_list image_inlined_calls(const struct image *image, const char *function);

/*
 * As image_frames_at() for `site`, and then for each caller, from a stopped RISC's registers and
 * local RAM.
 */
void image_unwind(const struct image *image, uint32_t site,
                  const uint32_t registers[REGISTER_COUNT], const uint8_t *local_ram,
                  size_t local_ram_bytes, struct frame_list *frames);
