#include "host/case/reader.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/files.h"
#include "host/base/text.h"
#include "host/case/literal.h"

static const char *const TYPE_NAMES[] = {
    [ITEM_NULL] = "nothing",
    [ITEM_SCALAR] = "a single value",
    [ITEM_LIST] = "a list",
    [ITEM_MAP] = "a map of keys",
};

bool take_steps(const struct reader *reader, const struct item *item, uint64_t steps) {
    *reader->steps += steps;
    return *reader->steps <= MAX_STEPS ||
           refuse(reader, item, "working out the case is over the limit of %d steps", MAX_STEPS);
}

bool check_type(const struct reader *reader, const struct item *item, enum item_type type) {
    if (!item || item->type == type)
        return true;
    if (item->type == ITEM_SCALAR)
        return refuse(reader, item, "%s: expected %s, but found '%s'", item->key, TYPE_NAMES[type],
                      item->text);
    return refuse(reader, item, "%s: expected %s, but found %s", item->key, TYPE_NAMES[type],
                  TYPE_NAMES[item->type]);
}

bool check_length(const struct reader *reader, const struct item *list, unsigned least,
                  unsigned most) {
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    if (!list || (list->count >= least && list->count <= most))
        return true;
    if (least == most)
        return refuse(reader, list, "%s: expected %u item%s, but found %u", list->key, least,
                      text_plural(least), list->count);
    return refuse(reader, list, "%s: expected %u to %u items, but found %u", list->key, least, most,
                  list->count);
}

bool refuse_unknown(const struct reader *reader, const struct item *item, const char *what,
                    const char *name, const char *const *known) {
    fail_unknown_word(reader->error, item->origin, what, name, known);
    return false;
}

bool require_key(const struct reader *reader, const struct item *map, const char *key) {
    return !map || item_get(map, key) || refuse(reader, map, "%s: '%s' is missing", map->key, key);
}

bool check_keys(const struct reader *reader, const struct item *map, const char *const *known,
                unsigned required) {
    if (!check_type(reader, map, ITEM_MAP))
        return false;
    FOR_EACH_ITEM (entry, map) {
        if (g_strv_contains(known, entry->key))
            continue;
        if (entry->type == ITEM_NULL && !*entry->text && g_ascii_isdigit(*entry->key))
            return refuse(reader, entry, "stray '%s': a number cannot hold a comma", entry->key);
        return refuse_unknown(reader, entry, "key", entry->key, known);
    }
    for (unsigned i = 0; i < required; i++) {
        if (!require_key(reader, map, known[i]))
            return false;
    }
    return true;
}

bool read_choice(const struct reader *reader, const struct item *map, const char *const *keys,
                 unsigned *choice) {
    const struct item *chosen = NULL;
    for (unsigned i = 0; keys[i]; i++) {
        const struct item *entry = item_entry(map, keys[i]);
        if (entry && chosen)
            return refuse(reader, entry, "%s: '%s' and '%s' cannot go together", map->key,
                          chosen->key, entry->key);
        if (entry) {
            chosen = entry;
            *choice = i;
        }
    }
    if (chosen || !map)
        return true;
    g_autofree char *choices = g_strjoinv(", ", (char **)keys);
    return refuse(reader, map, "%s: one of these keys is needed: %s", map->key, choices);
}

bool read_pairs(const struct reader *reader, const struct item *item, struct item_list *pairs) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    if (item && item->type != ITEM_LIST && !check_type(reader, item, ITEM_MAP))
        return false;
    FOR_EACH_ITEM (child, item) {
        struct item pair = *child;
        if (item->type == ITEM_LIST) {
            if (child->type != ITEM_LIST)
                return fail_at(reader->error, child->origin,
                               "%s: expected a map, or a list of [name, value] pairs", item->key);
            if (!check_length(reader, child, 2, 2) ||
                !check_type(reader, &child->children[0], ITEM_SCALAR))
                return false;
            pair = child->children[1];
            pair.key = child->children[0].text;
        }
        if (!g_hash_table_add(names, (char *)pair.key))
            return fail_at(reader->error, child->origin, "%s: repeated name '%s'", item->key,
                           pair.key);
        list_add(pairs, pair);
    }
    return true;
}

/* The reason is given with the core, where there is one, since other cores may be fine. */
static bool refuse_number(const struct reader *reader, const struct item *item, const char *why) {
    const struct expression_scope *scope = &reader->scope;
    if (!scope->on_core)
        return refuse(reader, item, "%s: '%s': %s", item->key, item->text, why);
    return refuse(reader, item, "%s: '%s' on core (%" PRId64 ",%" PRId64 "): %s", item->key,
                  item->text, scope->x, scope->y, why);
}

static bool evaluate(const struct reader *reader, const struct item *item, int64_t *value) {
    g_autofree char *problem = NULL;
    return expression_evaluate(item->text, &reader->scope, value, &problem) ||
           refuse_number(reader, item, problem);
}

bool read_integer(const struct reader *reader, const struct item *item, int64_t least, int64_t most,
                  int64_t *value) {
    if (!item)
        return true;
    int64_t found = 0;
    if (!check_type(reader, item, ITEM_SCALAR) ||
        !take_steps(reader, item, strlen(item->text) / 8) || !evaluate(reader, item, &found))
        return false;
    if (found < least || found > most) {
        g_autofree char *why = g_strdup_printf(
            "%" PRId64 " is outside the range %" PRId64 " to %" PRId64, found, least, most);
        return refuse_number(reader, item, why);
    }
    *value = found;
    return true;
}

static bool read_32(const struct reader *reader, const struct item *item, int64_t least,
                    int64_t most, uint32_t *value) {
    int64_t found = 0;
    if (!read_integer(reader, item, least, most, &found))
        return false;
    if (item)
        *value = (uint32_t)found;
    return true;
}

bool read_unsigned(const struct reader *reader, const struct item *item, uint32_t least,
                   uint32_t most, uint32_t *value) {
    return read_32(reader, item, least, most, value);
}

bool read_bits(const struct reader *reader, const struct item *item, uint32_t *value) {
    return read_32(reader, item, INT32_MIN, UINT32_MAX, value);
}

bool read_real(const struct reader *reader, const struct item *item, double *value) {
    if (!item || literal_parse_real(item->text, value))
        return true;
    int64_t whole = 0;
    if (!read_integer(reader, item, -(INT64_C(1) << 53), INT64_C(1) << 53, &whole))
        return false;
    if (strchr(item->text, '/'))
        return refuse_number(reader, item, "division would round down: write the decimal number");
    *value = (double)whole;
    return true;
}

char *plain_spelling(const char *text) {
    static const char *const SPELLINGS[][2] = {
        {"tile_layout", "tile"},
        {"row_major_layout", "row_major"},
        {"dram_memory_config", "dram"},
        {"l1_memory_config", "l1"},
        {"height_sharded", "height"},
        {"width_sharded", "width"},
        {"block_sharded", "block"},
        {"nd_sharded", "nd"},
        {"riscv_0", "brisc"},
        {"riscv_1", "ncrisc"},
        {"noc_0", "0"},
        {"noc_1", "1"},
        {"riscv_0_default", "0"},
        {"riscv_1_default", "1"},
        {"dm_dedicated_noc", "dedicated"},
        {"dm_dynamic_noc", "dynamic"},
    };
    const char *last = text;
    for (size_t length; (length = text_identifier_length(last)) && strspn(last + length, ".:");)
        last += length + strspn(last + length, ".:");
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        if (g_ascii_strcasecmp(last, SPELLINGS[i][0]) == 0)
            return g_strdup(SPELLINGS[i][1]);
    }
    return g_strdelimit(g_ascii_strdown(last, -1), "-", '_');
}

bool read_switch(const struct reader *reader, const struct item *item,
                 const char *const *off_and_on, bool *on) {
    unsigned position = *on;
    bool known = read_word(reader, item, off_and_on, &position);
    *on = position == 1;
    return known;
}

bool read_flag(const struct reader *reader, const struct item *item, bool *on) {
    return read_switch(reader, item, NAMES("false", "true"), on);
}

bool is_word(const struct item *item, const char *word) {
    if (!item || item->type != ITEM_SCALAR)
        return false;
    g_autofree char *written = plain_spelling(item->text);
    g_autofree char *wanted = plain_spelling(word);
    return strcmp(written, wanted) == 0;
}

bool read_word(const struct reader *reader, const struct item *item, const char *const *words,
               unsigned *position) {
    if (!item)
        return true;
    for (unsigned i = 0; words[i]; i++) {
        if (is_word(item, words[i])) {
            *position = i;
            return true;
        }
    }
    return check_type(reader, item, ITEM_SCALAR) &&
           refuse_unknown(reader, item, item->key, item->text, words);
}

bool read_path(const struct reader *reader, const struct item *item, char **path) {
    if (!item)
        return true;
    if (!check_type(reader, item, ITEM_SCALAR))
        return false;
    if (!*item->text)
        return refuse(reader, item, "%s: the path is empty", item->key);
    *path = path_from(reader->folder, item->text);
    return true;
}
