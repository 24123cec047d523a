/*
 * Taking a posted command: checking it against its thread's settings, and making its jobs.
 *
 * A command that breaks a rule still does what its caller meant, where it can. So a kernel whose
 * fault is waived goes on in step with its other threads.
 */
#pragma once

#include "host/tensix/state.h"

enum { UNIT_BYTES = 1 << CRADLE_TRISC_CB_SHIFT }; /* of a thread's pointers */

struct post {
    struct tensix *tensix;
    enum cradle_trisc trisc;
    const struct cradle_command *command;
    struct tensix_fault *faults;
    unsigned fault_count;
};

typedef void command_handler(struct post *post);

/* unpack_thread.c */
command_handler post_wait, post_grant, post_share, post_pop;
command_handler post_unpack_init, post_unpack_uninit, post_unpack;
/* sources.c */
command_handler post_source_format;
/* math_thread.c */
command_handler post_math_start, post_math_init, post_acquire, post_math, post_commit;
/* pack_thread.c */
command_handler post_reserve, post_push, post_pack_format, post_pack_start, post_pack_init;
command_handler post_pack_mask, post_pack_relu, post_pack_accumulate, post_await_commit, post_pack;
command_handler post_release;
/* inspect.c */
command_handler post_print;

static inline enum cradle_command_kind post_kind(const struct post *post) {
    return post->command->op & CRADLE_COMMAND_KIND_MASK;
}

static inline unsigned post_operation(const struct post *post) {
    return post->command->op >> CRADLE_OPERATION_SHIFT & CRADLE_FIELD_MASK;
}

static inline uint32_t post_block(const struct post *post) {
    return post->command->op >> CRADLE_COLUMNS_SHIFT << CRADLE_COLUMNS_SHIFT;
}

static inline unsigned block_columns(uint32_t block) {
    return block >> CRADLE_COLUMNS_SHIFT & CRADLE_FIELD_MASK;
}

static inline unsigned block_rows(uint32_t block) {
    return block >> CRADLE_ROWS_SHIFT;
}

/* A matmul goes along the block's longer side, and keeps the other operand's tile meanwhile. */
static inline bool block_keeps_left(uint32_t block) {
    return block_columns(block) >= block_rows(block);
}

static inline struct init post_init(const struct post *post, uint32_t flags) {
    return (struct init){post->command->site, post_block(post), flags, post_operation(post)};
}

static inline uint32_t shape_word(struct tile shape) {
    return shape.height << CRADLE_HEIGHT_SHIFT | shape.width;
}

/* post.c */

/* `FAULT(post, fault, earlier site, other details...)` */
#define FAULT(post, fault, ...) post_fault(post, (struct tensix_fault){fault, {__VA_ARGS__}})
void post_fault(struct post *post, struct tensix_fault fault);

/* The job has its first fields. It lasts until the next is added. */
struct job *post_job(struct post *post, enum job_kind kind);

/* These return whether the rule holds. */
bool check_started(struct post *post, uint32_t start_site);
bool check_argument(struct post *post, enum compute_argument argument, uint32_t value,
                    uint32_t least, uint32_t most);
bool check_init(struct post *post, const struct init *init, bool matches);
bool check_same(struct post *post, const struct init *init, enum init_difference difference,
                uint32_t of_call, uint32_t of_init);
bool check_shape(struct post *post, const struct init *init, struct tile of_call,
                 struct tile of_init);
bool check_matmul_sides(struct post *post);
bool check_matmul_block(struct post *post, const struct init *init);

/* sections.c: for the maths and the pack thread */

void section_open(struct post *post);
void section_close(struct post *post);

/* Checks that the thread may use these tiles of its section. Returns whether they exist. */
bool section_check_use(struct post *post, uint32_t first, uint32_t count);

/* At the thread's end. */
void section_check_end(struct post *post);

/* sources.c: for the unpack thread */

/* After an init of a tilize or an untilize. */
void source_enter_mode(struct post *post);

/* Checks what the register is set to beside the format. */
void source_check_use(struct post *post, struct buffer_view view, bool to_dst);

/* buffers.c */

/* NULL if this core has none. */
const struct tensix_buffer *buffer_at(const struct tensix *tensix, uint32_t cb);
struct buffer_view buffer_view(const struct tensix *tensix, enum format_unit unit, uint32_t cb);

/* A command's `shape`, or else the buffer's; 0 by 0 with neither. */
struct tile buffer_shape(const struct tensix *tensix, uint32_t cb, uint32_t shape);

/* Whether it bypasses the source registers, when it is only moved. */
bool buffer_goes_to_dst(const struct tensix *tensix, uint32_t cb);

static inline uint32_t view_word(struct buffer_view view) {
    return (union buffer_word){view}.word;
}

/* Reports the problem, and returns false. */
bool format_problem(struct post *post, enum format_problem problem, struct buffer_view view);

/* `skips` if the command names an old buffer, for which upstream does nothing. */
void format_set(struct post *post, struct format_setting *setting, enum format_unit unit,
                uint32_t cb, bool skips);
void format_check_init(struct post *post, const struct format_setting *setting,
                       enum format_unit unit, uint32_t cb);

/* Returns whether the buffer can be used at all. */
bool format_check_use(struct post *post, const struct format_setting *setting,
                      enum format_unit unit, uint32_t cb);

/* For the words (index, pages), given the thread's ends. */
void buffer_claim(struct post *post, struct buffer_end *ends);
void buffer_advance(struct post *post, struct buffer_end *ends, enum job_kind kind);

/* Where a command wants a tile: from the thread's pointer, in bytes. */
struct tile_access {
    struct buffer_view view;
    uint32_t pointer;
    int64_t offset;
    struct maths_layout layout;
};

/* Whether the thread's pointer is where its pushes or pops left it. */
bool buffer_pointer_is_plain(const struct tensix *tensix, const struct buffer_end *end,
                             const struct tile_access *access);

/* Checks the tile against the claim, the buffer and L1. Returns false if it must not be touched. */
bool buffer_place_tile(struct post *post, const struct buffer_end *end,
                       const struct tile_access *access, struct l1_tile *tile);
