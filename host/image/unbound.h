/* Finds in the compiler's errors the Metal 2.0 names that a kernel uses but is not given. */
#pragma once

#include "host/model/program/spec.h"

#define UNBOUND_ARG BINDING_KINDS

struct unbound_name {
    enum binding_kind kind; /* or UNBOUND_ARG */
    const char *name;       /* interned; NULL for a function that all Metal 2.0 kernels get */
    const char *spelling;   /* interned: "dfb::out", "get_vararg" */
    const char *place;      /* interned: "reader.cpp:12:5" */
};

struct unbound_list LIST_OF(struct unbound_name);

/* Those that unbound_explain() has put into an error's message. */
struct unbound_list unbound_find(const char *messages);

/* If the error comes of such names, replaces it by a line for each, which says what to add. */
void unbound_explain(const struct kernel *kernel, GError *error);
