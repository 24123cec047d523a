/* One real image: its layout, its lines, its opcodes, and unwinding from any state. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "abi/memory_map.h"
#include "host/base/files.h"
#include "host/image/audit.h"
#include "host/image/cache.h"

enum { SLOT = 3, LINE_OF_ASSEMBLY = 3, LINE_OF_CALL = 6, LOCAL_RAM_WORDS = 2048 };

#define THREE " a0, a1, a2"
#define TWO " a0, a1"
#define SMALL " a0, a1, 5"
#define NEAR " a0, 4(a1)"
#define HERE " a0, a1, ."
#define WORD " a0, a1, (a2)"

/* The assembler is the oracle. */
// clang-format off
static const char *const ASSEMBLY[] = {
    "lui a0, 5", "auipc a0, 5", "jal a0, .", "jalr" NEAR, "beq" HERE, "bne" HERE, "blt" HERE,
    "bge" HERE, "bltu" HERE, "bgeu" HERE, "lb" NEAR, "lh" NEAR, "lw" NEAR, "lbu" NEAR, "lhu" NEAR,
    "sb" NEAR, "sh" NEAR, "sw" NEAR, "addi" SMALL, "slti" SMALL, "sltiu" SMALL, "xori" SMALL,
    "ori" SMALL, "andi" SMALL, "slli" SMALL, "srli" SMALL, "srai" SMALL, "add" THREE, "sub" THREE,
    "sll" THREE, "slt" THREE, "sltu" THREE, "xor" THREE, "srl" THREE, "sra" THREE, "or" THREE,
    "and" THREE, "mul" THREE, "mulh" THREE, "mulhsu" THREE, "mulhu" THREE, "div" THREE,
    "divu" THREE, "rem" THREE, "remu" THREE, "fence", "csrrs a0, cycleh, zero", "ebreak", "unimp",
    "amoadd.w" WORD, "amoswap.w" WORD, "amoxor.w" WORD, "amoor.w" WORD, "amoand.w" WORD,
    "amomin.w" WORD, "amomax.w" WORD, "amominu.w" WORD, "amomaxu.w" WORD, "sh1add" THREE,
    "sh2add" THREE, "sh3add" THREE, "xnor" THREE, "orn" THREE, "andn" THREE, "min" THREE,
    "minu" THREE, "max" THREE, "maxu" THREE, "rol" THREE, "ror" THREE, "rori" SMALL, "clz" TWO,
    "ctz" TWO, "cpop" TWO, "sext.b" TWO, "sext.h" TWO, "zext.h" TWO, "orc.b" TWO, "rev8" TWO,
    /* No board has any from here on. */
    "lr.w a0, (a1)", "sc.w" WORD, "ecall", "sret", "mret", "wfi", "sfence.vma", "fence.i",
    "csrrw a0, satp, a1", "csrrs a0, sstatus, zero", "csrrc a0, sie, a1", "csrrwi a0, sie, 1",
    "csrrsi a0, sie, 1", "csrrci a0, sie, 1", NULL,
};
// clang-format on

static const char SOURCE[] = "volatile uint32_t counter = 5, table[3];\n"
                             "CRADLE_INLINE void inner() {\n"
                             "    asm volatile(\"xori zero, zero, 0x7AB; %s\");\n"
                             "}\n"
                             "void kernel_main() {\n"
                             "    inner();\n"
                             "    cb_push_back(counter, table[1]);\n"
                             "}\n";
#define LANDMARK 0x7AB04013 /* the xori */

static struct image *build(char *path, const char *board_name, unsigned slot) {
    const struct board *board = board_find(board_name);
    struct chip chip;
    chip_init(&chip, board, board->grid);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    struct kernel kernel = {.path = path, .defines = none, .include_paths = none};
    struct image_recipe recipe = {&chip, &(struct program){.chip = &chip}, &kernel, .slot = slot};
    g_autoptr(GError) error = NULL;
    AUTO_LIST struct image_list images = {0};
    if (!images_build(&recipe, 1, &images, &error))
        print_error("%s\n", error->message);
    return images.count ? images.items[0] : NULL;
}

static int set_up(void **state) {
    g_autofree char *cache = path_in_share("../../test-cache");
    g_setenv("CRADLE_CACHE_DIR", cache, FALSE);
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "k.cpp", NULL);
    g_autofree char *assembly = g_strjoinv("; ", (char **)ASSEMBLY);
    g_autofree char *text = g_strdup_printf(SOURCE, assembly);
    g_file_set_contents(path, text, -1, NULL);
    *state = build(path, "p150", SLOT);
    g_unlink(path);
    g_rmdir(folder);
    return *state ? 0 : -1;
}

static int tear_down(void **state) {
    image_free(*state);
    return 0;
}

static const struct instruction *find_landmark(struct instruction_list instructions) {
    const struct instruction *instruction = instructions.items;
    while (instruction->bits != LANDMARK)
        instruction++;
    return instruction;
}

static void code_is_in_its_slot_and_data_at_the_top_of_local_ram(void **state) {
    const struct image *image = *state;
    assert_int_equal(image->code.address, CRADLE_CODE_BASE + SLOT * CRADLE_CODE_SLOT_BYTES);
    assert_true(segment_holds(&image->code, image->entry));
    assert_int_equal(image->data.address % 16, 0);
    assert_int_equal(image->data.address + image->data.size, CRADLE_LOCAL_RAM_BASE + 8192);
    assert_memory_equal(image->data.bytes, "\5\0\0", 4);
    g_autoptr(Image) again = image_open(image->path, NULL);
    assert_memory_equal(again->code.bytes, image->code.bytes, image->code.file_size);
}

static void an_image_past_the_last_slot_is_refused(void **state) {
    (void)state;
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "k.cpp", NULL);
    g_file_set_contents(path, "void kernel_main() {}", -1, NULL);
    g_autoptr(Image) last = build(path, "p150", CRADLE_CODE_SLOTS - 1);
    assert_true(last && last->code.address + CRADLE_CODE_SLOT_BYTES <= CRADLE_DEVICE_BASE);
    assert_null(build(path, "p150", CRADLE_CODE_SLOTS));
    g_unlink(path);
    g_rmdir(folder);
}

static void what_is_no_image_is_refused(void **state) {
    (void)state;
    g_autofree char *text = path_in_share(KERNEL_UNIT);
    assert_null(image_open(text, NULL));
    assert_null(image_open("/proc/self/exe", NULL));
    assert_null(image_open("/dev/null", NULL));
}

static void opcodes_have_the_assemblers_names(void **state) {
    AUTO_LIST struct instruction_list instructions = image_decode(*state);
    const struct instruction *instruction = find_landmark(instructions);
    for (const char *const *line = ASSEMBLY; *line; line++) {
        g_autofree char *name = g_strndup(*line, strcspn(*line, " "));
        instruction++;
        assert_string_equal(instruction->name, name);
    }
}

static void the_audit_finds_just_what_the_board_lacks(void **state) {
    AUTO_LIST struct instruction_list lacking = audit_image(*state, board_find("p150"));
    assert_int_equal(lacking.count, 14);
    assert_string_equal(lacking.items[0].name, "lr.w");
}

static void frames_run_outwards_and_never_lie_in_the_hal(void **state) {
    const struct image *image = *state;
    AUTO_LIST struct instruction_list instructions = image_decode(image);
    AUTO_LIST struct frame_list frames = {0};
    assert_true(image_frames_at(image, find_landmark(instructions)->address, &frames));
    assert_int_equal(frames.count, 2);
    assert_string_equal(frames.items[0].function, "inner");
    assert_int_equal(frames.items[0].line, LINE_OF_ASSEMBLY);
    assert_int_equal(frames.items[1].line, LINE_OF_CALL);
    for (uint32_t pc = image->code.address; segment_holds(&image->code, pc); pc += 4)
        image_frames_at(image, pc, &frames);
    for (unsigned i = 0; i < frames.count; i++)
        assert_true(g_str_has_suffix(frames.items[i].file, "/k.cpp"));
}

/* Garbage that points into the code or the stack leads the walk furthest. */
static uint32_t plausible(GRand *random, const struct image *image) {
    uint32_t noise = g_rand_int(random);
    uint32_t choices[] = {noise, image->code.address + noise % image->code.size,
                          CRADLE_LOCAL_RAM_BASE + noise % (LOCAL_RAM_WORDS * 4 + 64) - 32};
    return choices[g_rand_int(random) % G_N_ELEMENTS(choices)];
}

static void unwinding_survives_garbage(void **state) {
    const struct image *image = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree uint32_t *ram = g_new(uint32_t, LOCAL_RAM_WORDS);
    for (unsigned i = 0; i < LOCAL_RAM_WORDS; i++)
        ram[i] = plausible(random, image);
    AUTO_LIST struct frame_list frames = {0};
    for (unsigned trial = 0; trial < 2000; trial++) {
        uint32_t registers[REGISTER_COUNT];
        for (unsigned i = 0; i < REGISTER_COUNT; i++)
            registers[i] = plausible(random, image);
        image_unwind(image, registers[REGISTER_PC], registers, (const uint8_t *)ram,
                     LOCAL_RAM_WORDS * sizeof *ram, &frames);
    }
    assert_true(frames.count > 0);
    for (unsigned i = 0; i < frames.count; i++)
        assert_in_range(frames.items[i].line, 1, 8);
}

/* A limit on the size of files stands in for a full disk. */
static void an_entry_that_does_not_fit_leaves_nothing(void **state) {
    const struct image *image = *state;
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    struct cache cache = {.folder = folder};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    bool kept = cache_put(&cache, digest_of("key", 3), ".elf", image->elf);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(kept);
    assert_int_equal(g_rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_is_in_its_slot_and_data_at_the_top_of_local_ram),
        cmocka_unit_test(an_image_past_the_last_slot_is_refused),
        cmocka_unit_test(what_is_no_image_is_refused),
        cmocka_unit_test(opcodes_have_the_assemblers_names),
        cmocka_unit_test(the_audit_finds_just_what_the_board_lacks),
        cmocka_unit_test(frames_run_outwards_and_never_lie_in_the_hal),
        cmocka_unit_test(unwinding_survives_garbage),
        cmocka_unit_test(an_entry_that_does_not_fit_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
