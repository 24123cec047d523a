#include "host/image/strlist.h"

GPtrArray *strlist_new(void) {
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void strlist_add(GPtrArray *list, ...) {
    va_list arguments;
    va_start(arguments, list);
    for (const char *string; (string = va_arg(arguments, const char *));)
        g_ptr_array_add(list, g_strdup(string));
    va_end(arguments);
}

void strlist_add_once(GPtrArray *list, const char *string) {
    if (!g_ptr_array_find_with_equal_func(list, string, g_str_equal, NULL))
        strlist_add(list, string, NULL);
}

void strlist_add_all(GPtrArray *list, const char *const *more) {
    for (; *more; more++)
        g_ptr_array_add(list, g_strdup(*more));
}

void strlist_printf(GPtrArray *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(list, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
