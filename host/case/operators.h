/* What the operators and functions of an expression compute. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_OPERANDS = 3 };

/* Returns why there is no result, or NULL. */
typedef const char *operation(const int64_t *operands, int64_t *result);

struct binary_operator {
    const char *symbol;
    unsigned precedence;
    operation *apply;
};

enum { PRECEDENCE_OR = 1, PRECEDENCE_AND = 2, PRECEDENCE_ORDER = 7 };

struct expression_function {
    const char *name;
    unsigned operand_count;
    operation *apply;
    bool splits; /* its last two operands may be left out, and are then i and n */
};

/* Each ends with an empty entry. A symbol comes before the shorter ones that it starts with. */
extern const struct binary_operator BINARY_OPERATORS[];
extern const struct expression_function OPERATOR_FUNCTIONS[];
