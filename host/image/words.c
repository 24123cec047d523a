#include "host/image/words.h"

GPtrArray *words_new(void) {
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void words_add(GPtrArray *words, ...) {
    va_list arguments;
    va_start(arguments, words);
    for (const char *word; (word = va_arg(arguments, const char *));)
        g_ptr_array_add(words, g_strdup(word));
    va_end(arguments);
}

void words_add_once(GPtrArray *words, const char *word) {
    if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
        words_add(words, word, NULL);
}

void words_add_all(GPtrArray *words, const char *const *more) {
    for (; *more; more++)
        g_ptr_array_add(words, g_strdup(*more));
}

void words_printf(GPtrArray *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
