#include "host/base/list.h"

void list_sort_items(void *items, unsigned count, size_t item_bytes, GCompareFunc compare) {
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, (unsigned)item_bytes, count);
    g_array_sort(g_array_append_vals(sorted, items, count), compare); /* qsort() is not stable */
    if (count > 0)
        memcpy(items, sorted->data, count * item_bytes);
}

void list_free_items(void *list) {
    void *items = NULL;
    memcpy(&items, list, sizeof items); /* the first member, whatever its type */
    g_free(items);
}
