/* The host's side of printing: formats, and streams of notes that no HAL would send. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

#include "host/analysis/print/printer.h"
#include "host/analysis/print/value.h"

#define ITEM(kind, number) ((struct cradle_print_item){CRADLE_PRINT_##kind, 4, {(number)}})

/* One RISC, with a buffer 0 of bfloat4_b and a buffer 1 of a format that no tensor has. */
struct fixture {
    struct chip chip;
    struct kernel kernel;
    struct agent agent;
    struct cb cbs[2];
    struct program program;
    struct launch_map map;
    struct printer *printer;
    GString *lines;
};

static void collect(const char *line, void *lines) {
    assert_true(g_utf8_validate(line, -1, NULL));
    assert_null(strpbrk(line, "\n\r\033"));
    assert_true(g_str_has_prefix(line, "[1,2 ncrisc] "));
    g_string_append_printf(lines, "%s|", strchr(line, ']') + 2);
}

static int set_up(void **state) {
    struct fixture *fixture = *state = g_new0(struct fixture, 1);
    chip_init(&fixture->chip, board_find("n150"), (struct xy){8, 8});
    fixture->kernel.risc = RISC_NCRISC;
    fixture->agent = (struct agent){.core = 17, .kernel = &fixture->kernel};
    for (unsigned i = 0; i < G_N_ELEMENTS(fixture->cbs); i++) {
        fixture->cbs[i] = (struct cb){.index = i, .cores = {1, {17}}, .tile = {16, 32}};
        list_add(&fixture->program.cbs, &fixture->cbs[i]);
    }
    fixture->cbs[0].format = FORMAT_BFLOAT4_B;
    assert_true(format_find("float16", &fixture->cbs[1].format));
    fixture->map = (struct launch_map){.chip = &fixture->chip,
                                       .program = &fixture->program,
                                       .risc_count = 1,
                                       .agents = &fixture->agent};
    fixture->lines = g_string_new("");
    fixture->printer = printer_new(&fixture->map, collect, fixture->lines);
    return 0;
}

static int tear_down(void **state) {
    struct fixture *fixture = *state;
    printer_free(fixture->printer);
    g_string_free(fixture->lines, true);
    list_clear(&fixture->program.cbs);
    g_free(fixture);
    return 0;
}

/* The event is exactly as long as it says, so that ASan sees any step outside. */
static void send_claiming(struct fixture *fixture, const void *bytes, size_t size,
                          uint32_t claimed) {
    size_t words = (sizeof(struct note_event) + size + 3) / 4;
    g_autofree struct note_event *note = g_malloc0(words * 4);
    *note = (struct note_event){{EVENT_NOTE, 0, words, 0}, CRADLE_NOTE_PRINT, claimed};
    memcpy(note + 1, bytes, size);
    struct listener listener = printer_listener(fixture->printer);
    listener.on_event(listener.context, &note->event, 0);
}

static void send_item(struct fixture *fixture, struct cradle_print_item item) {
    send_claiming(fixture, &item, sizeof item, sizeof item);
}

static void send_with_body(struct fixture *fixture, struct cradle_print_item item, const char *body,
                           size_t size) {
    send_item(fixture, item);
    send_claiming(fixture, body, size, size);
}

static const char *finish(struct fixture *fixture) {
    g_clear_pointer(&fixture->printer, printer_free);
    return fixture->lines->str;
}

static void assert_formats(const char *format, struct cradle_print_item item, const char *want) {
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GBytes) bytes = g_bytes_new(format, strlen(format));
    print_format(text, bytes, &(struct print_value){.item = item}, 1);
    assert_string_equal(text->str, want);
}

static struct cradle_print_item real(double value) {
    struct cradle_print_item item = {.type = CRADLE_PRINT_DOUBLE};
    memcpy(&item.value, &value, sizeof value);
    return item;
}

static void integers_follow_their_specification(void **state G_GNUC_UNUSED) {
    assert_formats("{0:5}|{0:<5}|{0:*^7}|{0:05}|{0:#x}", ITEM(SIGNED, -42),
                   "  -42|-42  |**-42**|-0042|-0x2a");
    assert_formats("{0:+}|{0: }|{0:#X}|{0:#o}|{0:#010b}|{0:c}", ITEM(UNSIGNED, 90),
                   "+90| 90|0X5A|0132|0b01011010|Z");
    assert_formats("{0:#o}|{0:#x}", ITEM(UNSIGNED, 0), "0|0x0");
    assert_formats("{0:6}|{0:d}", ITEM(BOOL, 1), "true  |1");
    assert_formats("{0:2}|{0:x}", ITEM(CHAR, 'a'), "a |61");
}

static void floats_are_as_short_as_reads_back(void **state G_GNUC_UNUSED) {
    assert_formats("{}", ITEM(FLOAT, 0x3DCCCCCD), "0.1");
    assert_formats("{}", ITEM(FLOAT, 0x58635FA9), "1000000000000000");
    assert_formats("{}", ITEM(FLOAT, 1), "1e-45");
    assert_formats("{}", real(0.1 + 0.2), "0.30000000000000004");
    assert_formats("{}", real(1e16), "1e+16");
    assert_formats("{}", real(0.0001), "0.0001");
    assert_formats("{}", real(-0.0), "-0");
    assert_formats("{0:.3}|{0:09.1f}|{0:E}", real(-1234.56), "-1.23e+03|-001234.6|-1.234560E+03");
    assert_formats("{0:06}|{0:F}", real(-INFINITY), "  -inf|-INF");
    assert_formats("{}", real(NAN), "nan");
}

static void a_bad_field_is_left_as_it_stands(void **state G_GNUC_UNUSED) {
    assert_formats("{} {} {1}", ITEM(UNSIGNED, 7), "7 {} {1}");
    assert_formats("{0:q} {0:99999} {name} } {0} {", ITEM(UNSIGNED, 7),
                   "{0:q} {0:99999} {name} } 7 {");
    assert_formats("{:", ITEM(UNSIGNED, 7), "{:");
    assert_formats("", ITEM(UNSIGNED, 7), "");
}

static void control_characters_are_spelled_out(void **state) {
    static const char text[] = "a\033[2J\0\t\xFF\n";
    send_with_body(*state, ITEM(TEXT, 0), text, sizeof text - 1);
    assert_string_equal(finish(*state), "a\\x1b[2J\\x00\t\\xff|");
}

static void a_message_cut_short_is_still_shown(void **state) {
    send_with_body(*state, ITEM(FORMAT, 2), "{} and {}", 9);
    send_item(*state, ITEM(UNSIGNED, 1));
    assert_string_equal(finish(*state), "1 and {}|");
}

static void a_tile_that_cannot_be_printed_says_why(void **state) {
    static const char tile[1024];
    struct cradle_print_item item = {CRADLE_PRINT_TILE, 0, .slice = {15, 255, 1, 30, 255, 1, 1, 1}};
    send_with_body(*state, item, tile, sizeof tile);
    send_with_body(*state, item, tile, 8);
    item.slice.ws = 0;
    send_with_body(*state, item, tile, sizeof tile);
    item.detail = 1;
    send_with_body(*state, item, tile, sizeof tile);
    assert_string_equal(finish(*state), "0 0|<no tile of buffer 0>|<a slice's step cannot be 0>|"
                                        "<a tile of float16 cannot be printed>|");
}

static void an_endless_line_is_broken(void **state) {
    struct fixture *fixture = *state;
    g_autofree char *text = g_strnfill(CRADLE_MAX_NOTE_BYTES, 'x');
    for (unsigned i = 0; i < 9; i++)
        send_with_body(fixture, ITEM(TEXT, 0), text, CRADLE_MAX_NOTE_BYTES);
    assert_int_equal(fixture->lines->len, 9 * CRADLE_MAX_NOTE_BYTES + 1);
}

static void random_notes_give_only_clean_lines(void **state) {
    static const char letters[] = "{{{}}}::01.#<^xfc\n\033\xC3";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < 20000; i++) {
        struct cradle_print_item item = {g_rand_int(random) % (CRADLE_PRINT_TYPES + 1),
                                         g_rand_int(random) % 9,
                                         {g_rand_int(random) % 3}};
        if (item.type != CRADLE_PRINT_FORMAT || i % 500 == 0)
            item.value = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
        send_item(*state, item);
        char body[400];
        size_t size = g_rand_int(random) % (i % 4 ? 24 : sizeof body);
        for (size_t at = 0; at < size; at++)
            body[at] = letters[g_rand_int(random) % sizeof letters];
        send_claiming(*state, body, size, i % 50 ? size : g_rand_int(random));
    }
    assert_true(strlen(finish(*state)) > 0);
}

#define STAGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_follow_their_specification),
        cmocka_unit_test(floats_are_as_short_as_reads_back),
        cmocka_unit_test(a_bad_field_is_left_as_it_stands),
        STAGED(control_characters_are_spelled_out),
        STAGED(a_message_cut_short_is_still_shown),
        STAGED(a_tile_that_cannot_be_printed_says_why),
        STAGED(an_endless_line_is_broken),
        STAGED(random_notes_give_only_clean_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
