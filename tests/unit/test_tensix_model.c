/* The coprocessor's queues, driven by commands alone: what waits for what, and the steps. */
#include <stdlib.h>
#include <string.h>

#include "abi/events.h"
#include "host/tensix/tensix.h"
#include "tests/unit/tensor_bench.h"

enum { A, B, OUT, BUFFERS, PAGES = 4, PAGE_BYTES = 2048, BUFFER_BYTES = PAGES * PAGE_BYTES };
enum {
    L1_BYTES = BUFFERS * BUFFER_BYTES,
    UNITS = PAGE_BYTES >> CRADLE_TRISC_CB_SHIFT,
    ROOM = 4096
};

#define OP(kind, operation) (CRADLE_COMMAND_##kind | (operation) << CRADLE_OPERATION_SHIFT)
#define BLOCK(columns, rows) ((columns) << CRADLE_COLUMNS_SHIFT | (rows) << CRADLE_ROWS_SHIFT)
#define POINTER(cb) ((cb)*PAGES * UNITS)
#define POST(core, trisc, op, ...)                                                                 \
    post(core, CRADLE_##trisc, (struct cradle_command){op, 1, {__VA_ARGS__}})

struct core {
    struct tensix *tensix;
    uint8_t *l1;
    struct tensix_tile *dst;
    struct tensix_step steps[ROOM];
    size_t step_count;
    unsigned signals[TENSIX_CHANNELS];
};

static struct tensix_setup plain_setup(void) {
    struct tensix_setup setup = {.l1_bytes = L1_BYTES};
    for (unsigned cb = 0; cb < BUFFERS; cb++)
        setup.buffers[cb] =
            (struct tensix_buffer){cb * BUFFER_BYTES, BUFFER_BYTES, PAGE_BYTES, FORMAT_BFLOAT16,
                                   TILE_SIDE,         TILE_SIDE,    false};
    return setup;
}

static void post(struct core *core, enum cradle_trisc trisc, struct cradle_command command) {
    struct tensix_fault faults[FAULTS_PER_COMMAND];
    assert_int_equal(tensix_post(core->tensix, trisc, &command, faults), 0);
}

/* After its start-up. */
static struct core *core_new(struct tensix_setup setup) {
    struct core *core = g_new0(struct core, 1);
    core->l1 = g_malloc0(L1_BYTES);
    core->dst = memset(aligned_alloc(_Alignof(struct tensix_tile), DST_BYTES), 0, DST_BYTES);
    core->tensix = tensix_new(&setup, core->l1, core->dst);
    POST(core, UNPACK, OP(SOURCE_FORMAT, 0), CRADLE_SRC_A, A, CRADLE_NO_BUFFER, true);
    POST(core, UNPACK, OP(SOURCE_FORMAT, 0), CRADLE_SRC_B, B, CRADLE_NO_BUFFER, true);
    POST(core, MATH, OP(MATH_START, 0), true);
    POST(core, PACK, OP(PACK_FORMAT, 0), OUT, CRADLE_NO_BUFFER, true);
    POST(core, PACK, OP(PACK_INIT, CRADLE_COPY), OUT, 1);
    POST(core, PACK, OP(PACK_START, 0), 0);
    return core;
}

static void core_free(struct core *core) {
    tensix_free(core->tensix);
    free(core->dst);
    g_free(core->l1);
    g_free(core);
}

/* What abi/tensix.h promises of any step. */
static void check_step(struct core *core, const struct tensix_step *step, bool is_last) {
    const struct step_memory *memory = &step->memory;
    if (step->kind == STEP_SIGNAL)
        core->signals[step->channel]++;
    else if (step->kind == STEP_AWAIT)
        assert_true(core->signals[step->channel]-- > 0);
    else if (step->kind == STEP_UNPACK || step->kind == STEP_PACK)
        assert_true(memory->address + (uint64_t)(memory->rows - 1) * memory->stride +
                        memory->bytes <=
                    L1_BYTES);
    else if (step->kind != STEP_MATH)
        assert_true(is_last);
}

/* As far as the queues go. Keeps the steps. */
static void run(struct core *core) {
    core->step_count = 0;
    for (size_t count; (count = tensix_run(core->tensix, core->steps + core->step_count,
                                           ROOM - core->step_count));) {
        for (size_t i = 0; i < count; i++)
            check_step(core, &core->steps[core->step_count++], i == count - 1);
    }
}

static unsigned count_steps(const struct core *core, enum step_kind kind) {
    unsigned count = 0;
    for (size_t i = 0; i < core->step_count; i++)
        count += core->steps[i].kind == kind;
    return count;
}

static const struct tensix_step *nth_step(const struct core *core, enum step_kind kind,
                                          unsigned n) {
    assert_true(n < count_steps(core, kind));
    const struct tensix_step *step = core->steps;
    while (step->kind != kind || n-- > 0)
        step++;
    return step;
}

static void assert_queue(const struct core *core, enum cradle_trisc trisc, uint32_t length,
                         enum queue_wait wait) {
    struct queue_state state = tensix_queue_state(core->tensix, trisc);
    assert_int_equal(state.length, length);
    assert_int_equal(state.wait, wait);
}

static void init_copy(struct core *core) {
    POST(core, UNPACK, OP(UNPACK_INIT, CRADLE_COPY), A, CRADLE_NO_BUFFER);
    POST(core, MATH, OP(MATH_INIT, CRADLE_COPY), A, 1);
}

static void a_copy_s_unpack_and_pop_wait_for_its_maths_step(void **state G_GNUC_UNUSED) {
    struct core *core = core_new(plain_setup());
    init_copy(core);
    POST(core, UNPACK, OP(UNPACK, CRADLE_COPY), A, POINTER(A), 0);
    POST(core, UNPACK, OP(POP, 0), A, 1);
    run(core);
    assert_queue(core, CRADLE_UNPACK, 2, QUEUE_WAITS_FOR_FREE_SOURCES);
    POST(core, MATH, OP(ACQUIRE, 0), 0);
    POST(core, MATH, OP(MATH, CRADLE_COPY), 0, A);
    POST(core, MATH, OP(MATH, CRADLE_COPY), 1, A);
    run(core);
    assert_int_equal(count_steps(core, STEP_POP), 1);
    assert_queue(core, CRADLE_MATH, 1, QUEUE_WAITS_FOR_SOURCES);
    core_free(core);
}

static void
a_matmul_s_unpack_is_two_tiles_ahead_and_reads_a_kept_tile_once(void **state G_GNUC_UNUSED) {
    struct core *core = core_new(plain_setup());
    const uint32_t block = BLOCK(2, 2), depth = 2U << CRADLE_DEPTH_SHIFT;
    POST(core, UNPACK, OP(UNPACK_INIT, CRADLE_MATMUL) | block, A, B, depth);
    POST(core, UNPACK, OP(UNPACK, CRADLE_MATMUL) | block,
         A | B << CRADLE_SECOND_BUFFER_SHIFT | depth, POINTER(A), 0, POINTER(B), 0);
    run(core);
    assert_queue(core, CRADLE_UNPACK, 2, QUEUE_WAITS_FOR_FREE_SOURCES);
    assert_int_equal(count_steps(core, STEP_UNPACK), 3);
    POST(core, MATH, OP(MATH_INIT, CRADLE_MATMUL) | block, A, 3);
    POST(core, MATH, OP(ACQUIRE, 0), 0);
    POST(core, MATH, OP(MATH, CRADLE_MATMUL) | block, 1);
    run(core);
    assert_int_equal(nth_step(core, STEP_UNPACK, 1)->memory.address, 2 * PAGE_BYTES);
    assert_int_equal(nth_step(core, STEP_MATH, 3)->math.writes, 1 << 4);
    assert_int_equal(nth_step(core, STEP_MATH, 3)->math.phases, 3);
    core_free(core);
}

static void maths_is_as_many_sections_ahead_as_dst_has(void **state G_GNUC_UNUSED) {
    for (unsigned sections = 1; sections <= 2; sections++) {
        struct tensix_setup setup = plain_setup();
        setup.dst_full_sync = sections == 1;
        struct core *core = core_new(setup);
        for (unsigned i = 0; i < 100; i++) { /* more than a new queue holds */
            POST(core, MATH, OP(ACQUIRE, 0), 0);
            POST(core, MATH, OP(COMMIT, 0), 0);
        }
        run(core);
        assert_queue(core, CRADLE_MATH, 200 - 2 * sections, QUEUE_WAITS_FOR_RELEASE);
        for (unsigned i = 0; i < 101; i++) {
            POST(core, PACK, OP(AWAIT_COMMIT, 0), 0);
            POST(core, PACK, OP(RELEASE, 0), 0);
        }
        run(core);
        assert_queue(core, CRADLE_PACK, 2, QUEUE_WAITS_FOR_COMMIT);
        assert_int_equal(core->signals[CHANNEL_RELEASED], sections);
        core_free(core);
    }
}

static void a_release_clears_its_own_half(void **state G_GNUC_UNUSED) {
    struct core *core = core_new(plain_setup());
    memset(core->l1, 0x40, PAGE_BYTES);
    init_copy(core);
    for (unsigned half = 0; half < 2; half++) {
        POST(core, UNPACK, OP(UNPACK, CRADLE_COPY), A, POINTER(A), 0);
        POST(core, MATH, OP(ACQUIRE, 0), 0);
        POST(core, MATH, OP(MATH, CRADLE_COPY), 3, A);
        POST(core, MATH, OP(COMMIT, 0), 0);
    }
    POST(core, PACK, OP(AWAIT_COMMIT, 0), 0);
    POST(core, PACK, OP(PACK, CRADLE_COPY), OUT, POINTER(OUT), UNITS, 3);
    POST(core, PACK, OP(RELEASE, 0), 0);
    run(core);
    assert_memory_equal(&core->l1[OUT * BUFFER_BYTES + PAGE_BYTES], core->l1, PAGE_BYTES);
    assert_int_equal(core->dst[3].values[TILE_VALUES - 1], 0);
    assert_int_equal(core->dst[DST_TILES / 2 + 3].values[TILE_VALUES - 1], 0x40400000);
    core_free(core);
}

static void a_broadcast_reads_only_its_row(void **state G_GNUC_UNUSED) {
    struct core *core = core_new(plain_setup());
    const unsigned along = CRADLE_ROW << CRADLE_ALONG_SHIFT;
    POST(core, UNPACK, OP(UNPACK_INIT, CRADLE_ELTWISE | along), A, B);
    POST(core, UNPACK, OP(UNPACK, CRADLE_ELTWISE | along),
         A | B << CRADLE_SECOND_BUFFER_SHIFT | 17 << CRADLE_DEPTH_SHIFT, POINTER(A), 0, POINTER(B),
         0);
    POST(core, MATH, OP(MATH_INIT, CRADLE_ADD | along), A, 1);
    POST(core, MATH, OP(ACQUIRE, 0), 0);
    POST(core, MATH, OP(MATH, CRADLE_ADD | along), 0);
    run(core);
    const struct step_memory row = nth_step(core, STEP_UNPACK, 1)->memory;
    assert_int_equal(row.address, BUFFER_BYTES + PAGE_BYTES / 2 + 32);
    assert_true(row.bytes == 32 && row.rows == 2 && row.stride == PAGE_BYTES / 4);
    core_free(core);
}

static void a_semaphore_s_wait_follows_its_post(void **state G_GNUC_UNUSED) {
    struct core *core = core_new(plain_setup());
    for (unsigned i = 0; i < 2; i++) {
        POST(core, UNPACK, OP(SEMAPHORE, 0), CRADLE_SEMAPHORE_WAIT_WHILE_ZERO, 4);
        POST(core, UNPACK, OP(SEMAPHORE, 0), CRADLE_SEMAPHORE_GET, 4);
    }
    POST(core, PACK, OP(SEMAPHORE, 0), CRADLE_SEMAPHORE_POST, 4);
    run(core);
    assert_queue(core, CRADLE_UNPACK, 2, QUEUE_WAITS_FOR_SEMAPHORE);
    assert_int_equal(nth_step(core, STEP_AWAIT, 0)->channel, CHANNEL_FIRST_SEMAPHORE + 4);
    core_free(core);
}

/* Mostly values that mean something, so that commands get past their checks. */
static uint32_t random_word(GRand *random) {
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        return g_rand_int(random);
    case 1:
        return g_rand_int_range(random, 0, BUFFERS * PAGES + 1) * UNITS;
    case 2:
        return g_rand_int(random) & 0x70101;
    default:
        return g_rand_int_range(random, 0, BUFFERS);
    }
}

static struct tensix_setup random_setup(GRand *random) {
    static const uint8_t FORMATS[] = {FORMAT_BFLOAT16,  FORMAT_BFLOAT16, FORMAT_FLOAT32,
                                      FORMAT_BFLOAT8_B, FORMAT_INT32,    FORMAT_UINT8,
                                      FORMAT_LF8};
    static const uint8_t HEIGHTS[] = {32, 32, 16, 1, 20};
    struct tensix_setup setup = plain_setup();
    setup.is_wormhole = g_rand_boolean(random);
    setup.dst_32_bit = g_rand_boolean(random);
    setup.dst_full_sync = g_rand_boolean(random);
    for (unsigned cb = 0; cb < BUFFERS; cb++) {
        setup.buffers[cb].format = FORMATS[g_rand_int_range(random, 0, sizeof FORMATS)];
        setup.buffers[cb].tile_height = HEIGHTS[g_rand_int_range(random, 0, sizeof HEIGHTS)];
        setup.buffers[cb].tile_width = g_rand_int_range(random, 1, 3) * FACE_SIDE;
        setup.buffers[cb].unpacks_to_dst = g_rand_boolean(random);
    }
    return setup;
}

/* An init and its operation, on every thread that takes them. */
static void post_random_commands(struct core *core, GRand *random) {
    static const uint8_t KINDS[] = {CRADLE_COMMAND_UNPACK_INIT, CRADLE_COMMAND_UNPACK,
                                    CRADLE_COMMAND_MATH_INIT,   CRADLE_COMMAND_MATH,
                                    CRADLE_COMMAND_COMMIT,      CRADLE_COMMAND_PACK_INIT,
                                    CRADLE_COMMAND_PACK,        CRADLE_COMMAND_RELEASE};
    uint32_t fields = g_rand_int(random) & (g_rand_boolean(random) ? 0x03030F00 : 0x0101FF00);
    for (unsigned i = 0; i <= sizeof KINDS; i++) {
        uint32_t kind = i < sizeof KINDS ? KINDS[i] : g_rand_int(random) % (CRADLE_COMMANDS + 1);
        struct cradle_command command = {fields | kind, 1, {0}};
        for (unsigned word = 0; word < CRADLE_COMMAND_WORDS; word++)
            command.words[word] = random_word(random);
        struct tensix_fault faults[FAULTS_PER_COMMAND];
        for (unsigned trisc = 0; trisc < CRADLE_TRISCS; trisc++)
            tensix_post(core->tensix, trisc, &command, faults);
    }
}

static void no_command_leaves_l1_or_dst(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned unpacks = 0, operations = 0, packs = 0;
    for (unsigned kernel = 0; kernel < 3000; kernel++) {
        struct core *core = core_new(random_setup(random));
        for (unsigned i = 0; i < 8; i++) {
            post_random_commands(core, random);
            run(core);
            unpacks += count_steps(core, STEP_UNPACK);
            operations += count_steps(core, STEP_MATH);
            packs += count_steps(core, STEP_PACK);
        }
        core_free(core);
    }
    assert_true(unpacks > 300 && operations > 100 && packs > 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_s_unpack_and_pop_wait_for_its_maths_step),
        cmocka_unit_test(a_matmul_s_unpack_is_two_tiles_ahead_and_reads_a_kept_tile_once),
        cmocka_unit_test(maths_is_as_many_sections_ahead_as_dst_has),
        cmocka_unit_test(a_release_clears_its_own_half),
        cmocka_unit_test(a_broadcast_reads_only_its_row),
        cmocka_unit_test(a_semaphore_s_wait_follows_its_post),
        cmocka_unit_test(no_command_leaves_l1_or_dst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
