/* One printed value, and how it is to look. Both styles of printing end here. */
#pragma once

#include "abi/print.h"
#include "host/model/program/program.h"

/* Nothing in it is trusted. */
struct print_value {
    struct cradle_print_item item;
    GBytes *body;        /* NULL if the item has none, or if it never came */
    const struct cb *cb; /* of a tile; NULL if the core has no such buffer */
    enum risc risc;      /* that printed it */
};

enum { PRINT_NO_PRECISION = -1 };

/* The parts of a {fmt} specification: [[fill]align][sign][#][0][width][.precision][type]. */
struct print_style {
    char fill;
    char align; /* 0 for the value's default alignment */
    char sign;
    bool alternate;
    bool zeros;
    unsigned width;
    int precision;
    char type;   /* 0 for the value's default form */
    bool stream; /* as iostreams would: a flag is a number, and so is a pointer */
    bool fixed;  /* a stream's floats, since its `type` is for its integers */
};

void print_value(GString *out, const struct print_value *value, const struct print_style *style);

/* print_value() for the items that are a single number. */
void print_number(GString *out, const struct cradle_print_item *item,
                  const struct print_style *style);
void print_padded(GString *out, const char *text, size_t length, char default_align,
                  const struct print_style *style);

/* Fills in a format. A field that is malformed or has no argument is left as it is. */
void print_format(GString *out, GBytes *format, const struct print_value *arguments, size_t count);
