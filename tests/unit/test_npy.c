/* The .npy parser on good files, bad ones and damaged ones. */
#include <string.h>

#include "host/model/tensor/npy.h"
#include "host/model/tensor/shape.h"
#include "tests/unit/tensor_bench.h"

#define HEADER(descr, shape) "{'descr': " descr ", 'fortran_order': False, 'shape': " shape ", }\n"

/* Of exactly its size, so that ASan sees any read past the end. */
static GBytes *file_of(uint8_t version, const char *header, size_t data_bytes) {
    size_t length = strlen(header), start = version == 1 ? 10 : 12;
    uint8_t *bytes = g_malloc0(start + length + data_bytes);
    memcpy(bytes, (uint8_t[]){0x93, 'N', 'U', 'M', 'P', 'Y', version}, 7);
    memcpy(bytes + 8, &length, start - 8);
    memcpy(bytes + start, header, length); /* NOLINT(bugprone-not-null-terminated-result) */
    return g_bytes_new_take(bytes, start + length + data_bytes);
}

static GError *parse(struct npy *array, GBytes *file) {
    GError *error = NULL;
    bool parsed =
        npy_parse(array, g_bytes_get_data(file, NULL), g_bytes_get_size(file), "a.npy", &error);
    assert_int_equal(parsed, error == NULL);
    return error;
}

static void every_version_and_spelling_is_read(void **state G_GNUC_UNUSED) {
    const char *header = "{\"shape\":(2L,3L),\"fortran_order\":True,\"descr\":\">i8\"}";
    for (uint8_t version = 1; version <= 3; version++) {
        g_autoptr(GBytes) file = file_of(version, header, 48);
        struct npy array;
        assert_null(parse(&array, file));
        assert_true(array.type.kind == NUMBER_SIGNED && array.type.big_endian);
        assert_true(shapes_agree(&array.shape, &(struct shape)SHAPE(2, 3)));
        assert_int_equal(npy_element(&array, 1) - array.data, 16);
        assert_int_equal(npy_element(&array, 3) - array.data, 8);
    }
}

static void bad_files_are_refused_with_the_cause(void **state G_GNUC_UNUSED) {
    static const struct {
        uint8_t version;
        const char *header;
        size_t data_bytes;
        const char *words;
    } vectors[] = {
        {4, HEADER("'<f4'", "()"), 4, "a.npy: there is no version 4.0"},
        {1, HEADER("'<f4'", "(2, 3)"), 23, "truncated: shape [2, 3] takes 24 bytes, and it has 23"},
        {1, HEADER("'<f4'", "(2, 3)"), 25, "goes on after its array"},
        {1, HEADER("'|O'", "(1,)"), 8, "Python objects"},
        {1, HEADER("'<c8'", "(1,)"), 8, "another type ('<c8')"},
        {1, HEADER("''", "(1,)"), 8, "another type"},
        {1, HEADER("[('a', '<f4')]", "(1,)"), 4, "records"},
        {1, HEADER("'<f4'", "(-1,)"), 4, "malformed"},
        {1, HEADER("'<f4'", "(1 1)"), 4, "malformed"},
        {1, HEADER("'<f4'", "(1,), 'shape': (1,)"), 4, "malformed"},
        {1, HEADER("'<f4'", "(1,)") "x", 4, "malformed"},
        {1, "{'descr': '<f4', 'shape': (1,)}", 4, "malformed"},
        {1, HEADER("'<f4'", "(1,1,1,1,1,1,1,1,1)"), 4, "more than 8 dimensions"},
        {1, HEADER("'<f4'", "(99999999999999999999999,)"), 4, "more than 32 bits"},
        {1, HEADER("'<f4'", "(2147483648, 2147483648, 4)"), 0, "no file can hold"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        g_autoptr(GBytes) file =
            file_of(vectors[i].version, vectors[i].header, vectors[i].data_bytes);
        assert_user_error(parse(&(struct npy){0}, file), vectors[i].words);
    }
    g_autofree char *spaces = g_strnfill(70000, ' ');
    g_autoptr(GBytes) long_header = file_of(2, spaces, 0);
    assert_user_error(parse(&(struct npy){0}, long_header), "limit of 65535 bytes");
}

static void every_prefix_of_a_file_is_refused(void **state G_GNUC_UNUSED) {
    g_autoptr(GBytes) file = file_of(2, HEADER("'<u2'", "(2, 3)"), 12);
    for (size_t size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) prefix = g_bytes_new(g_bytes_get_data(file, NULL), size);
        assert_user_error(parse(&(struct npy){0}, prefix), size < 8 ? "not a .npy" : "truncated");
    }
}

static void what_is_accepted_lies_within_the_file(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GBytes) file = file_of(1, HEADER("'<u2'", "(2, 3)"), 12);
    size_t size = g_bytes_get_size(file), accepted = 0;
    for (unsigned round = 0; round < 20000; round++) {
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
        for (unsigned change = 0; change <= round % 3; change++)
            bytes[g_rand_int(random) % size] = (uint8_t)(g_rand_int(random) % 128);
        struct npy array;
        if (!npy_parse(&array, bytes, size, "a.npy", NULL))
            continue;
        accepted++;
        assert_ptr_equal(array.data + shape_volume(&array.shape) * array.type.bytes, bytes + size);
    }
    assert_true(accepted > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_and_spelling_is_read),
        cmocka_unit_test(bad_files_are_refused_with_the_cause),
        cmocka_unit_test(every_prefix_of_a_file_is_refused),
        cmocka_unit_test(what_is_accepted_lies_within_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
