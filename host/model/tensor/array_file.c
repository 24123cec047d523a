#include "host/model/tensor/array_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/base/numbers.h"

#define RELEASE_STEP (2 * MIB)

static bool map_descriptor(struct array_file *file, int descriptor, const char *path,
                           GError **error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return fail_input(error, "%s: it is not a regular file", path);
    g_autoptr(GError) cause = NULL;
    file->mapping = g_mapped_file_new_from_fd(descriptor, false, &cause);
    return file->mapping || fail_broken(error, "%s: %s", path, cause->message);
}

static bool map_file(struct array_file *file, const char *path, GError **error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* a pipe must not hang us */
    if (descriptor < 0)
        return fail_input(error, "%s: cannot read it: %s", path, g_strerror(errno));
    bool mapped = map_descriptor(file, descriptor, path, error);
    close(descriptor);
    return mapped;
}

/* torch gives bfloat16's bits as int16 more readily than as uint16, so int16 could be either. */
static bool resolve_raw_bits(struct number_type *type, enum data_format dtype, const char *path,
                             GError **error) {
    if (dtype != FORMAT_BFLOAT16 || type->bytes != 2)
        return true;
    if (type->kind == NUMBER_UNSIGNED)
        type->kind = NUMBER_BFLOAT;
    return type->kind != NUMBER_SIGNED ||
           fail_input(error,
                      "%s: for bfloat16, save raw bits as uint16 and values as floats, "
                      "not as int16",
                      path);
}

bool array_file_open(struct array_file *file, const struct tensor_values *values,
                     enum data_format dtype, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (map_file(file, values->path, &cause) &&
        npy_parse(&file->array, (const uint8_t *)g_mapped_file_get_contents(file->mapping),
                  g_mapped_file_get_length(file->mapping), values->path, &cause) &&
        resolve_raw_bits(&file->array.type, dtype, values->path, &cause))
        return true;
    if (error_status(cause) != CRADLE_BAD_INPUT)
        return fail_broken(error, "%s", cause->message);
    return fail_at(error, values->origin, "%s", cause->message);
}

void array_file_close(struct array_file *file) {
    g_clear_pointer(&file->mapping, g_mapped_file_unref);
}

static void release_before(struct array_file *file, const uint8_t *position) {
    uint8_t *start = (uint8_t *)g_mapped_file_get_contents(file->mapping);
    for (; file->released + RELEASE_STEP <= (size_t)(position - start);
         file->released += RELEASE_STEP)
        madvise(start + file->released, RELEASE_STEP, MADV_DONTNEED);
}

/* In Fortran order, the elements of a row lie as many apart as there are rows. */
static void gather_rows(const struct npy *array, uint64_t first, size_t count, uint8_t *numbers) {
    size_t bytes = array->type.bytes;
    uint32_t width = array->shape.dims[array->shape.rank - 1];
    ptrdiff_t step = width > 1 ? npy_element(array, 1) - array->data : 0;
    for (uint64_t index = first; index < first + count;) {
        const uint8_t *start = npy_element(array, index);
        ptrdiff_t length = (ptrdiff_t)MIN(width - index % width, first + count - index);
        for (ptrdiff_t i = 0; i < length; i++, index++, numbers += bytes)
            memcpy(numbers, start + i * step, bytes);
    }
}

const void *array_file_read(struct array_file *file, uint64_t first, size_t count, void *scratch) {
    if (file->array.fortran_order) {
        gather_rows(&file->array, first, count, scratch);
        return scratch;
    }
    const uint8_t *numbers = npy_element(&file->array, first);
    if (file->mapping)
        release_before(file, numbers);
    return numbers;
}
