/* The forms that an argument takes: a number, or a map such as {address: T} that gives words. */
#pragma once

#include "host/case/reader.h"

/* An accessor whose compile-time words promise that more will come at run time. */
struct promise {
    const struct tensor *tensor;
    uint32_t runtime_fields;
    struct origin origin;
    bool kept;
};

struct promise_list LIST_OF(struct promise);

/* A list of arguments that is being filled. */
struct argument_list {
    struct word_list *words;
    bool at_compile_time;
    struct promise_list *promises; /* shared by all the lists of a kernel */
};

bool append_argument(const struct reader *reader, const struct item *item,
                     struct argument_list *list);

/* Of every item of `items`, which may be NULL. */
bool append_arguments(const struct reader *reader, const struct item *items,
                      struct argument_list *list);

/* Appends the run-time words of each accessor that no list has given a place. */
bool keep_promises(const struct reader *reader, struct argument_list *list);
