/* Builds the tree from libyaml's events. An alias shares the children of its anchor. */
#include "host/case/document.h"

#include <string.h>

#include "host/case/syntax.h"

/* What the document would hold with every alias written out. */
struct expanded_size {
    size_t items;
    size_t bytes;
};

struct anchor {
    struct item item;
    struct expanded_size expanded;
};

struct document_builder {
    struct document *document;
    const char *path;
    GString *input;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors;
    struct expanded_size expanded;
    unsigned depth;
    GError **error;
};

static bool build_item(struct document_builder *builder, const char *key, struct item *item);

static struct origin here(const struct document_builder *builder) {
    return (struct origin){builder->path, (unsigned)builder->event.start_mark.line + 1};
}

static void *keep(struct document_builder *builder, void *allocation) {
    g_ptr_array_add(builder->document->allocations, allocation);
    return allocation;
}

static bool builder_open(struct document_builder *builder, const char *bytes, size_t size) {
    if (!yaml_parser_initialize(&builder->parser))
        return fail_broken(builder->error, "%s: out of memory", builder->path);
    builder->input = syntax_respell(bytes, size);
    yaml_parser_set_input_string(&builder->parser, (const unsigned char *)builder->input->str,
                                 builder->input->len);
    return true;
}

static void builder_close(struct document_builder *builder) {
    yaml_event_delete(&builder->event);
    yaml_parser_delete(&builder->parser);
    g_string_free(builder->input, TRUE);
}

static bool advance(struct document_builder *builder) {
    yaml_event_delete(&builder->event);
    return yaml_parser_parse(&builder->parser, &builder->event) ||
           syntax_fail(&builder->parser, builder->path, builder->input, builder->error);
}

static bool grow(struct document_builder *builder, struct expanded_size more) {
    builder->expanded.items += more.items;
    builder->expanded.bytes += more.bytes;
    if (builder->expanded.items <= MAX_ITEMS && builder->expanded.bytes <= MAX_DOCUMENT_BYTES)
        return true;
    return fail_at(builder->error, here(builder),
                   "with its aliases written out, the case is over the limit of %d items or %d MiB",
                   MAX_ITEMS, MAX_DOCUMENT_BYTES >> 20);
}

/* These say nothing that the place of an item does not. Any other tag would change its meaning. */
static bool check_tag(const struct document_builder *builder, const yaml_char_t *tag) {
    static const char *const HARMLESS[] = {
        YAML_NULL_TAG,
        YAML_BOOL_TAG,
        YAML_STR_TAG,
        YAML_INT_TAG,
        YAML_FLOAT_TAG,
        YAML_SEQ_TAG,
        YAML_MAP_TAG,
        "tag:yaml.org,2002:merge",
        "tag:yaml.org,2002:python/tuple",
        NULL,
    };
    if (!tag || g_strv_contains(HARMLESS, (const char *)tag))
        return true;
    g_autofree char *name = g_strescape((const char *)tag, NULL);
    return fail_at(builder->error, here(builder), "a case has no use for the YAML tag '%s'", name);
}

static bool build_scalar(struct document_builder *builder, struct item *item) {
    static const char *const NULLS[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)builder->event.data.scalar.value;
    size_t length = builder->event.data.scalar.length;
    if (length > MAX_TEXT_BYTES)
        return fail_at(builder->error, item->origin, "this text is over the limit of %d KiB",
                       MAX_TEXT_BYTES >> 10);
    if (!g_utf8_validate_len(text, length, NULL) || strstr(text, SYNTAX_MALFORMED))
        return fail_at(builder->error, item->origin, "this text is not UTF-8, or holds a NUL");
    bool plain = builder->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    item->type = plain && g_strv_contains(NULLS, text) ? ITEM_NULL : ITEM_SCALAR;
    item->text = keep(builder, g_strdup(text));
    return check_tag(builder, builder->event.data.scalar.tag) &&
           grow(builder, (struct expanded_size){0, length});
}

static bool build_alias(struct document_builder *builder, struct item *item) {
    const char *name = (const char *)builder->event.data.alias.anchor;
    const struct anchor *anchor = g_hash_table_lookup(builder->anchors, name);
    if (!anchor)
        return fail_at(builder->error, item->origin, "no anchor '&%s' ends before this alias",
                       name);
    item->type = anchor->item.type;
    item->text = anchor->item.text;
    item->count = anchor->item.count;
    item->children = anchor->item.children;
    return grow(builder, anchor->expanded);
}

static bool take_children(struct document_builder *builder, struct item *parent,
                          struct item_list *children) {
    parent->count = children->count;
    parent->children = keep(builder, g_steal_pointer(&children->items));
    return true;
}

static bool build_list(struct document_builder *builder, struct item *list) {
    AUTO_LIST struct item_list children = {0};
    list->type = ITEM_LIST;
    if (!check_tag(builder, builder->event.data.sequence_start.tag))
        return false;
    while (advance(builder)) {
        if (builder->event.type == YAML_SEQUENCE_END_EVENT)
            return take_children(builder, list, &children);
        struct item child;
        if (!build_item(builder, list->key, &child))
            return false;
        list_add(&children, child);
    }
    return false;
}

/* The entries of a map so far, and the line of each key. */
struct map_entries {
    struct item_list *list;
    GHashTable *lines;
};

static void add_entry(struct map_entries *entries, const struct item *entry) {
    g_hash_table_insert(entries->lines, (char *)entry->key, GUINT_TO_POINTER(entry->origin.line));
    list_add(entries->list, *entry);
}

static bool merge_map(struct document_builder *builder, struct map_entries *entries,
                      const struct item *source) {
    if (source->type != ITEM_MAP)
        return fail_at(builder->error, source->origin, "'<<' takes a map, or a list of maps");
    FOR_EACH_ITEM (entry, source) {
        if (!g_hash_table_contains(entries->lines, entry->key))
            add_entry(entries, entry);
    }
    return true;
}

/* A map's own keys win over merged ones, and an earlier source wins over a later. */
static bool merge(struct document_builder *builder, struct map_entries *entries) {
    unsigned at = 0;
    while (strcmp(entries->list->items[at].key, "<<") != 0)
        at++;
    struct item sources = entries->list->items[at];
    list_remove(entries->list, at);
    if (sources.type != ITEM_LIST)
        return merge_map(builder, entries, &sources);
    FOR_EACH_ITEM (source, &sources) {
        if (!merge_map(builder, entries, source))
            return false;
    }
    return true;
}

static bool build_entry(struct document_builder *builder, struct map_entries *entries) {
    struct item key, entry;
    if (!build_item(builder, "", &key))
        return false;
    if (key.type == ITEM_LIST || key.type == ITEM_MAP)
        return fail_at(builder->error, key.origin, "a key must be a name, not a list or a map");
    unsigned first = GPOINTER_TO_UINT(g_hash_table_lookup(entries->lines, key.text));
    if (first)
        return fail_at(builder->error, key.origin, "repeated key '%s': line %u has it too",
                       key.text, first);
    if (!advance(builder) || !build_item(builder, key.text, &entry))
        return false;
    entry.origin = key.origin;
    add_entry(entries, &entry);
    return true;
}

static bool build_map(struct document_builder *builder, struct item *map) {
    AUTO_LIST struct item_list items = {0};
    g_autoptr(GHashTable) lines = g_hash_table_new(g_str_hash, g_str_equal);
    struct map_entries entries = {&items, lines};
    map->type = ITEM_MAP;
    if (!check_tag(builder, builder->event.data.mapping_start.tag))
        return false;
    while (advance(builder)) {
        if (builder->event.type == YAML_MAPPING_END_EVENT)
            return (!g_hash_table_contains(lines, "<<") || merge(builder, &entries)) &&
                   take_children(builder, map, &items);
        if (!build_entry(builder, &entries))
            return false;
    }
    return false;
}

static bool build_content(struct document_builder *builder, struct item *item) {
    if (builder->event.type == YAML_ALIAS_EVENT)
        return build_alias(builder, item);
    if (!grow(builder, (struct expanded_size){1, 0}))
        return false;
    if (builder->event.type == YAML_SCALAR_EVENT)
        return build_scalar(builder, item);
    if (++builder->depth > MAX_NESTING)
        return fail_at(builder->error, item->origin, "nesting is over the limit of %d levels",
                       MAX_NESTING);
    bool built = builder->event.type == YAML_SEQUENCE_START_EVENT ? build_list(builder, item)
                                                                  : build_map(builder, item);
    builder->depth--;
    return built;
}

static const char *anchor_name(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

/* An anchor is known only once its item has ended, so no item can hold itself. */
static bool build_item(struct document_builder *builder, const char *key, struct item *item) {
    g_autofree char *name = g_strdup(anchor_name(&builder->event));
    struct expanded_size before = builder->expanded;
    *item = (struct item){.origin = here(builder), .key = key, .text = ""};
    if (!build_content(builder, item))
        return false;
    if (name) {
        struct expanded_size expanded = {builder->expanded.items - before.items,
                                         builder->expanded.bytes - before.bytes};
        struct anchor anchor = {*item, expanded};
        g_hash_table_insert(builder->anchors, g_steal_pointer(&name),
                            g_memdup2(&anchor, sizeof anchor));
    }
    return true;
}

/* A stray "---" makes an empty document, which does not count. */
static bool build_stream(struct document_builder *builder) {
    struct item *root = &builder->document->root;
    while (advance(builder)) {
        if (builder->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (builder->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        struct origin start = here(builder);
        struct item item;
        if (!advance(builder) || !build_item(builder, "case", &item))
            return false;
        if (root->type == ITEM_NULL)
            *root = item;
        else if (item.type != ITEM_NULL)
            return fail_at(builder->error, start,
                           "a second document starts here, but a file holds one case");
    }
    return false;
}

struct document *document_parse(const char *path, const char *bytes, size_t size, GError **error) {
    if (size > MAX_DOCUMENT_BYTES) {
        fail_input(error, "%s: the case is over the limit of %d MiB", path,
                   MAX_DOCUMENT_BYTES >> 20);
        return NULL;
    }
    g_autoptr(Document) document = g_new(struct document, 1);
    document->root = (struct item){.origin = {path, 1}, .key = "case", .text = ""};
    document->allocations = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct document_builder builder = {
        .document = document, .path = path, .anchors = anchors, .error = error};
    if (!builder_open(&builder, bytes, size))
        return NULL;
    bool built = build_stream(&builder);
    builder_close(&builder);
    return built ? g_steal_pointer(&document) : NULL;
}

/* Leaves the builder at the item's last event. */
static bool scan_item(struct document_builder *builder, const char *key, unsigned depth,
                      item_visitor *visit, void *context) {
    enum item_type type = builder->event.type == YAML_MAPPING_START_EVENT    ? ITEM_MAP
                          : builder->event.type == YAML_SEQUENCE_START_EVENT ? ITEM_LIST
                                                                             : ITEM_SCALAR;
    if (key)
        visit(key, depth, type, context);
    if (type == ITEM_SCALAR)
        return true;
    while (depth < MAX_SCANNED_NESTING && advance(builder)) {
        const yaml_event_t *event = &builder->event;
        if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
            return true;
        bool is_name = type == ITEM_MAP && event->type == YAML_SCALAR_EVENT;
        g_autofree char *name = g_strdup(is_name ? (const char *)event->data.scalar.value : "");
        if (type == ITEM_MAP &&
            !(scan_item(builder, NULL, depth + 1, visit, context) && advance(builder)))
            return false;
        if (!scan_item(builder, name, depth + 1, visit, context))
            return false;
    }
    return false;
}

bool document_scan(const char *bytes, size_t size, item_visitor *visit, void *context) {
    struct document_builder builder = {.path = ""};
    if (!builder_open(&builder, bytes, size))
        return false;
    bool fine = true;
    while (fine && builder.event.type != YAML_STREAM_END_EVENT)
        fine = advance(&builder) && scan_item(&builder, NULL, 0, visit, context);
    builder_close(&builder);
    return fine;
}

void document_free(struct document *document) {
    g_ptr_array_unref(document->allocations);
    g_free(document);
}

const struct item *item_entry(const struct item *map, const char *key) {
    if (!map || map->type != ITEM_MAP)
        return NULL;
    FOR_EACH_ITEM (entry, map) {
        if (strcmp(entry->key, key) == 0)
            return entry;
    }
    return NULL;
}

const struct item *item_get(const struct item *map, const char *key) {
    const struct item *entry = item_entry(map, key);
    return entry && entry->type != ITEM_NULL ? entry : NULL;
}
