/*
 * Reads typed values from a case's items, or fails with the item's line.
 *
 * Every function here accepts a NULL item, which is a key that was left out, and then leaves its
 * result alone. So a caller sets its defaults, lists what is required in check_keys(), and reads.
 */
#pragma once

#include "host/case/case.h"
#include "host/case/document.h"
#include "host/case/expression.h"

struct reader {
    struct test_case *test_case; /* as far as it has been read */
    const cradle_options *options;
    const char *folder; /* the case's */
    const struct item *root;
    struct expression_scope scope;
    uint64_t *steps; /* taken so far */
    GError **error;
};

#define refuse(reader, item, ...) (fail_at((reader)->error, (item)->origin, __VA_ARGS__), false)

/* A list of names that ends with NULL. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/*
 * Cores and repeats multiply what a small file asks for, so the work has a limit of its own. A step
 * is one argument, one core of a range, or eight characters of an expression.
 */
enum { MAX_STEPS = 10000000 };
bool take_steps(const struct reader *reader, const struct item *item, uint64_t steps);

bool check_type(const struct reader *reader, const struct item *item, enum item_type type);
bool check_length(const struct reader *reader, const struct item *list, unsigned least,
                  unsigned most);

/* A map with none but the `known` keys. The first `required` of them must be there. */
bool check_keys(const struct reader *reader, const struct item *map, const char *const *known,
                unsigned required);
bool require_key(const struct reader *reader, const struct item *map, const char *key);

/* Which of the keys a map has; it must have exactly one. */
bool read_choice(const struct reader *reader, const struct item *map, const char *const *keys,
                 unsigned *choice);

/* A map, or ttnn's list of [name, value] pairs, appended as items that have those keys. */
bool read_pairs(const struct reader *reader, const struct item *item, struct item_list *pairs);

/* Wherever a whole number goes, an expression may stand. */
bool read_integer(const struct reader *reader, const struct item *item, int64_t least, int64_t most,
                  int64_t *value);
bool read_unsigned(const struct reader *reader, const struct item *item, uint32_t least,
                   uint32_t most, uint32_t *value);
bool read_real(const struct reader *reader, const struct item *item, double *value);

/* 32 bits, signed or not. */
bool read_bits(const struct reader *reader, const struct item *item, uint32_t *value);

/* Its position among the `words`. Capitals do not count, and ttnn's spellings are understood. */
bool read_word(const struct reader *reader, const struct item *item, const char *const *words,
               unsigned *position);
bool read_switch(const struct reader *reader, const struct item *item,
                 const char *const *off_and_on, bool *on);
bool read_flag(const struct reader *reader, const struct item *item, bool *on);
bool is_word(const struct item *item, const char *word);

/* Without capitals, and without a qualifier such as "ttnn." or "tt::DataFormat::". */
char *plain_spelling(const char *text);

/* Says that `name` is no known `what`, and what was perhaps meant. */
bool refuse_unknown(const struct reader *reader, const struct item *item, const char *what,
                    const char *name, const char *const *known);

/* A relative path starts at the case's folder. */
bool read_path(const struct reader *reader, const struct item *item, char **path);
