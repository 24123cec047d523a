#include "host/launch/residency.h"

#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/launch/listener.h"

enum { MOST_NAMED = 4 };

/* How likely a launch is to access a tensor. */
enum need { NEED_LISTED, NEED_ARGUMENT, NEED_UNKNOWN };

struct candidate {
    struct storage *storage;
    enum need need;
};

struct candidate_list LIST_OF(struct candidate);

static void add_words(GHashTable *words, struct word_list list) {
    FOR_EACH (word, list)
        g_hash_table_add(words, GUINT_TO_POINTER(word));
}

static GHashTable *argument_words(const struct program *program) {
    GHashTable *words = g_hash_table_new(NULL, NULL);
    FOR_EACH (kernel, program->kernels) {
        add_words(words, kernel->compile_time_args);
        add_words(words, kernel->common_runtime_args);
        FOR_EACH (own, kernel->runtime_args)
            add_words(words, own);
    }
    return words;
}

static enum need need_of(const struct tensor *tensor, const struct program *program,
                         GHashTable *words) {
    FOR_EACH (listed, program->tensors) {
        if (listed == tensor)
            return NEED_LISTED;
    }
    return g_hash_table_contains(words, GUINT_TO_POINTER(tensor->address)) ? NEED_ARGUMENT
                                                                           : NEED_UNKNOWN;
}

static int by_need_then_size(const void *left, const void *right) {
    const struct candidate *a = left, *b = right;
    uint64_t size = storage_bytes(a->storage->tensor), other = storage_bytes(b->storage->tensor);
    return a->need != b->need ? (int)a->need - (int)b->need : (size > other) - (size < other);
}

/* Moves out those that there is no room for, and leaves the others in the list. */
static bool choose(struct guest *guest, const struct program *program,
                   struct candidate_list *candidates, GError **error) {
    g_autoptr(GHashTable) words = argument_words(program);
    for (unsigned i = 0; i < candidates->count; i++)
        candidates->items[i].need = need_of(candidates->items[i].storage->tensor, program, words);
    list_sort(candidates, by_need_then_size);
    const struct heap_range whole = guest_tensor_room(guest->chip);
    uint64_t room = whole.end - whole.start;
    unsigned kept = 0;
    for (unsigned i = 0; i < candidates->count; i++) {
        struct storage *storage = candidates->items[i].storage;
        if (storage_bytes(storage->tensor) <= room) {
            room -= storage_bytes(storage->tensor);
            candidates->items[kept++] = candidates->items[i];
        } else if (!storage_move_out(guest, storage, error)) {
            return false;
        }
    }
    candidates->count = kept;
    return true;
}

static bool move_all_in(struct guest *guest, struct candidate_list candidates) {
    FOR_EACH (candidate, candidates) {
        if (!storage_move_in(guest, candidate.storage))
            return false;
    }
    return true;
}

/* There is room for all, but it is fragmented. */
static bool compact(struct guest *guest, struct candidate_list candidates, GError **error) {
    FOR_EACH (candidate, candidates) {
        if (!storage_move_out(guest, candidate.storage, error))
            return false;
    }
    return move_all_in(guest, candidates);
}

static bool bring_in(struct guest *guest, const struct launch_map *map, GError **error) {
    struct candidate_list candidates = {0};
    uint64_t total = 0;
    FOR_EACH (tensor, map->tensors) {
        if (tensor->memory == MEMORY_L1)
            continue;
        list_add(&candidates, (struct candidate){.storage = storage_of(guest, tensor)});
        total += storage_bytes(tensor);
    }
    const struct heap_range room = guest_tensor_room(guest->chip);
    bool done =
        (total <= room.end - room.start || choose(guest, map->program, &candidates, error)) &&
        (move_all_in(guest, candidates) || compact(guest, candidates, error));
    list_clear(&candidates);
    return done;
}

static int largest_first(const void *left, const void *right) {
    uint64_t a = tensor_bytes(*(const struct tensor *const *)left);
    uint64_t b = tensor_bytes(*(const struct tensor *const *)right);
    return (a < b) - (a > b);
}

static void append_tensor(GString *text, const char *lead, const struct tensor *tensor) {
    g_autofree char *described = tensor_describe(tensor);
    g_autofree char *size = g_format_size_full(tensor_bytes(tensor), G_FORMAT_SIZE_IEC_UNITS);
    g_string_append_printf(text, "%s%s (%s)", lead, described, size);
}

static void append_others(GString *text, const struct launch_map *map,
                          const struct tensor *left_out) {
    g_autoptr(GHashTable) words = argument_words(map->program);
    struct tensor_list others = {0};
    FOR_EACH (tensor, map->tensors) {
        if (tensor != left_out && tensor->memory != MEMORY_L1 &&
            need_of(tensor, map->program, words) <= need_of(left_out, map->program, words))
            list_add(&others, tensor);
    }
    list_sort(&others, largest_first);
    for (unsigned i = 0; i < MIN(others.count, MOST_NAMED); i++)
        append_tensor(text, i ? ", " : "; the largest others are ", others.items[i]);
    if (need_of(left_out, map->program, words) == NEED_UNKNOWN)
        g_string_append(text, "; a tensor goes first if the program lists it or has its address as "
                              "an argument");
    list_clear(&others);
}

bool residency_fail_not_resident(const struct launch_map *map, unsigned number,
                                 struct origin origin, GError **error) {
    if (number >= map->tensors.count)
        return fail_broken(error, "the firmware names no real tensor");
    const struct heap_range room = guest_tensor_room(map->chip);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "the tensors of one launch have a limit of %" PRIu64 " MiB, ",
                    (room.end - room.start) / MIB);
    append_tensor(text, "which leaves no room for ", map->tensors.items[number]);
    append_others(text, map, map->tensors.items[number]);
    return fail_at(error, origin, "%s", text->str);
}

/* The firmware moves a stand-in's pages with no check of its own. */
static bool check_stand_ins(const struct guest *guest, const struct launch_map *map,
                            GError **error) {
    FOR_EACH (stand_in, map->program->stand_ins) {
        for (unsigned i = 0; stand_in->tensor && i < map->tensors.count; i++) {
            if (map->tensors.items[i] == stand_in->tensor &&
                !storage_of(guest, stand_in->tensor)->address)
                return residency_fail_not_resident(map, i, stand_in->origin, error);
        }
    }
    return true;
}

/* A core reaches its own L1 without the engine, so the host poisons that. */
bool residency_arrange(struct guest *guest, const struct launch_map *map, bool poison_now,
                       GError **error) {
    if (!bring_in(guest, map, error) || !check_stand_ins(guest, map, error))
        return false;
    FOR_EACH (tensor, map->tensors) {
        const struct storage *storage = storage_of(guest, tensor);
        struct tensor_view view;
        if (storage->blank && (tensor->memory == MEMORY_L1 || (poison_now && storage->address)) &&
            !storage_view(guest, tensor, false, &view, error))
            return false;
    }
    return true;
}
