/* The forms that an argument takes: a number, or a map such as {address: T} that gives words. */
#pragma once

#include "host/case/reader.h"

/* An accessor whose compile-time words say that its other words are runtime arguments. */
struct split_accessor {
    const struct tensor *tensor;
    uint32_t runtime_fields;
    struct origin origin;
    bool runtime_placed;
};

struct split_accessor_list LIST_OF(struct split_accessor);

/* A list of arguments that is being filled. */
struct argument_list {
    struct word_list *words;
    bool at_compile_time;
    struct split_accessor_list *split_accessors; /* shared by all the lists of a kernel */
};

bool argument_list_add(const struct reader *reader, const struct item *item,
                       struct argument_list *list);

/* Of every item of `items`, which may be NULL. */
bool argument_list_add_all(const struct reader *reader, const struct item *items,
                           struct argument_list *list);

/* Appends the run-time words of each accessor that no list has placed yet. */
bool argument_list_finish_accessors(const struct reader *reader, struct argument_list *list);
