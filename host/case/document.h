/*
 * A YAML document as a tree whose items know their lines. Aliases and merge keys are resolved, no
 * key is repeated, and scalars are still text: what they mean is for whoever asks for them.
 */
#pragma once

#include "host/base/error.h"
#include "host/base/list.h"

enum {
    MAX_DOCUMENT_BYTES = 8 << 20,
    MAX_NESTING = 32,
    MAX_SCANNED_NESTING = 128,
    MAX_TEXT_BYTES = 16 << 10, /* of one key or scalar */
    MAX_ITEMS = 1000000,       /* with every alias written out */
};

enum item_type { ITEM_NULL, ITEM_SCALAR, ITEM_LIST, ITEM_MAP };

struct item {
    enum item_type type;
    struct origin origin; /* in a map, the line of the key */
    const char *key;      /* in a list, the list's own key */
    const char *text;     /* as written; "" for a list or a map */
    unsigned count;
    struct item *children;
};

struct item_list LIST_OF(struct item);

struct document {
    struct item root;
    GPtrArray *allocations;
};

/* `path` is interned, and serves only in origins. */
struct document *document_parse(const char *path, const char *bytes, size_t size, GError **error);
void document_free(struct document *document);

typedef struct document Document;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* `depth` is 1 for the children of a root. `key` is "" in a list. Null counts as a scalar. */
typedef void item_visitor(const char *key, unsigned depth, enum item_type type, void *context);

/*
 * Visits the items of any YAML, with none of a case's rules on tags, keys, sizes and documents.
 * Returns false where it stops early: at bad syntax, or past MAX_SCANNED_NESTING.
 */
bool document_scan(const char *bytes, size_t size, item_visitor *visit, void *context);

/* NULL unless `map` is a map with that key. */
const struct item *item_entry(const struct item *map, const char *key);

/* The same, but a null counts as left out. */
const struct item *item_get(const struct item *map, const char *key);

/* `parent` may be NULL. */
#define FOR_EACH_ITEM(child, parent)                                                               \
    for (const struct item *child = item_next(parent, NULL); child;                                \
         (child) = item_next(parent, child))

static inline const struct item *item_next(const struct item *parent, const struct item *child) {
    if (!parent || parent->count == 0)
        return NULL;
    child = child ? child + 1 : parent->children;
    return child < parent->children + parent->count ? child : NULL;
}
