/*
 * Growable arrays that know the type of their items, as GLib's do not:
 *
 *     struct kernel_list LIST_OF(struct kernel *);
 *
 * A zeroed list is empty. Items move when it grows. A list of pointers does not own what they point
 * to, unless its holder says so.
 *
 * Arrays of strings are GPtrArray instead: GLib's own calls take them, to join, search and sort
 * them or to run them as a command line.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define LIST_OF(type)                                                                              \
    {                                                                                              \
        type *items;                                                                               \
        unsigned count;                                                                            \
        unsigned capacity;                                                                         \
    }

/* 32-bit words: arguments, addresses. */
struct word_list LIST_OF(uint32_t);

/* File descriptors. */
struct file_list LIST_OF(int);

/* The type, not a dereference, so that linters take the size of a pointer as meant. */
#define LIST_ITEM_BYTES(list) sizeof(__typeof__(*(list)->items))

static inline void *list_open_slot(void *items, unsigned *count, unsigned *capacity, unsigned index,
                                   size_t item_bytes) {
    size_t later = *count - index; /* first, so that the compiler sees that an append moves none */
    if (!items || *count == *capacity) {
        *capacity = MAX(4, 2 * *capacity);
        items = g_realloc_n(items, *capacity, item_bytes);
    }
    char *slot = (char *)items + index * item_bytes;
    memmove(slot + item_bytes, slot, later * item_bytes);
    ++*count;
    return items;
}

#define list_insert(list, index, ...)                                                              \
    do {                                                                                           \
        __typeof__(*(list)->items) item_ = (__VA_ARGS__);                                          \
        unsigned index_ = (index);                                                                 \
        (list)->items = list_open_slot((list)->items, &(list)->count, &(list)->capacity, index_,   \
                                       LIST_ITEM_BYTES(list));                                     \
        (list)->items[index_] = item_;                                                             \
    } while (0)

#define list_add(list, ...) list_insert(list, (list)->count, __VA_ARGS__)

/* Appends copies of `how_many` items, which must not lie in the list. */
#define list_extend(list, first, how_many)                                                         \
    do {                                                                                           \
        const __typeof__(*(list)->items) *first_ = (first);                                        \
        for (size_t at_ = 0, end_ = (how_many); at_ < end_; at_++)                                 \
            list_add(list, first_[at_]);                                                           \
    } while (0)

#define list_remove_range(list, index, length)                                                     \
    do {                                                                                           \
        unsigned index_ = (index), length_ = (length);                                             \
        (list)->count -= length_;                                                                  \
        memmove((list)->items + index_, (list)->items + index_ + length_,                          \
                ((list)->count - index_) * LIST_ITEM_BYTES(list));                                 \
    } while (0)

#define list_remove(list, index) list_remove_range(list, index, 1)

/* Stable. `compare` gets pointers to two items, as from qsort(). */
#define list_sort(list, compare)                                                                   \
    list_sort_items((list)->items, (list)->count, LIST_ITEM_BYTES(list), compare)
void list_sort_items(void *items, unsigned count, size_t item_bytes, GCompareFunc compare);

#define list_clear(list) (g_free((list)->items), memset(list, 0, sizeof *(list)))

/* Before a local list, clears it at the end of its scope: AUTO_LIST struct frame_list all = {0}; */
#define AUTO_LIST __attribute__((cleanup(list_free_items)))
void list_free_items(void *list);

/* Calls `release` on each item first. */
#define list_clear_with(list, release)                                                             \
    do {                                                                                           \
        for (unsigned index_ = 0; index_ < (list)->count; index_++)                                \
            release((list)->items[index_]);                                                        \
        list_clear(list);                                                                          \
    } while (0)

/* Declares `item` as a copy of each in turn. The list must not change meanwhile. */
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(*(list).items) *item##_at = (list).items, item;                                \
         item##_at && item##_at < (list).items + (list).count && (item = *item##_at, true);        \
         item##_at++)
