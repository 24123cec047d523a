#include "host/case/operators.h"

#include <glib.h>

#include "host/base/numbers.h"

static const char OVERFLOW[] = "the result overflows 64 bits";

/* An operation on `a` and `b` that always has a result. */
#define TOTAL(name, expression)                                                                    \
    static const char *name(const int64_t *operands, int64_t *result) {                            \
        int64_t a = operands[0], b = operands[1];                                                  \
        *result = (expression);                                                                    \
        return NULL;                                                                               \
    }

TOTAL(either, a || b)
TOTAL(both, (a && b))
TOTAL(bit_or, a | b)
TOTAL(bit_xor, a ^ b)
TOTAL(bit_and, (a & b))
TOTAL(equal, a == b)
TOTAL(unequal, a != b)
TOTAL(less, a < b)
TOTAL(greater, a > b)
TOTAL(at_most, a <= b)
TOTAL(at_least, a >= b)
TOTAL(minimum, MIN(a, b))
TOTAL(maximum, MAX(a, b))

static const char *add(const int64_t *operands, int64_t *result) {
    return __builtin_add_overflow(operands[0], operands[1], result) ? OVERFLOW : NULL;
}

static const char *subtract(const int64_t *operands, int64_t *result) {
    return __builtin_sub_overflow(operands[0], operands[1], result) ? OVERFLOW : NULL;
}

static const char *multiply(const int64_t *operands, int64_t *result) {
    return __builtin_mul_overflow(operands[0], operands[1], result) ? OVERFLOW : NULL;
}

static const char *divide_down(int64_t a, int64_t b, int64_t *quotient, int64_t *rest) {
    if (b == 0)
        return "division by zero";
    if (a == INT64_MIN && b == -1)
        return OVERFLOW;
    bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
    *quotient = a / b - rounded_up;
    *rest = a % b + (rounded_up ? b : 0);
    return NULL;
}

static const char *divide(const int64_t *operands, int64_t *result) {
    int64_t rest;
    return divide_down(operands[0], operands[1], result, &rest);
}

static const char *modulo(const int64_t *operands, int64_t *result) {
    int64_t quotient;
    return divide_down(operands[0], operands[1], &quotient, result);
}

static const char *ceiling(const int64_t *operands, int64_t *result) {
    int64_t rest = 0;
    const char *problem = divide_down(operands[0], operands[1], result, &rest);
    *result += rest != 0;
    return problem;
}

static const char *next_multiple(const int64_t *operands, int64_t *result) {
    const char *problem = ceiling(operands, result);
    return problem ? problem : multiply((int64_t[]){*result, operands[1]}, result);
}

static const char *shift(const int64_t *operands, operation *scale, int64_t *result) {
    if (operands[1] < 0 || operands[1] > 62)
        return "a shift goes from 0 to 62 bits";
    return scale((int64_t[]){operands[0], INT64_C(1) << operands[1]}, result);
}

static const char *shift_left(const int64_t *operands, int64_t *result) {
    return shift(operands, multiply, result);
}

static const char *shift_right(const int64_t *operands, int64_t *result) {
    return shift(operands, divide, result);
}

static const char *split(const int64_t *operands, int64_t (*share)(int64_t, int64_t, int64_t),
                         int64_t *result) {
    if (operands[0] < 0 || operands[1] < 0 || operands[1] >= operands[2])
        return "a split needs 0 <= total and 0 <= part < parts";
    *result = share(operands[0], operands[1], operands[2]);
    return NULL;
}

static const char *start_of_part(const int64_t *operands, int64_t *result) {
    return split(operands, split_start, result);
}

static const char *size_of_part(const int64_t *operands, int64_t *result) {
    return split(operands, split_count, result);
}

const struct binary_operator BINARY_OPERATORS[] = {
    {"||", PRECEDENCE_OR, either},
    {"&&", PRECEDENCE_AND, both},
    {"|", 3, bit_or},
    {"^", 4, bit_xor},
    {"&", 5, bit_and},
    {"==", 6, equal},
    {"!=", 6, unequal},
    {"<<", 8, shift_left},
    {">>", 8, shift_right},
    {"<=", PRECEDENCE_ORDER, at_most},
    {">=", PRECEDENCE_ORDER, at_least},
    {"<", PRECEDENCE_ORDER, less},
    {">", PRECEDENCE_ORDER, greater},
    {"+", 9, add},
    {"-", 9, subtract},
    {"*", 10, multiply},
    {"//", 10, divide},
    {"/", 10, divide},
    {"%", 10, modulo},
    {0},
};

const struct expression_function OPERATOR_FUNCTIONS[] = {
    {"min", 2, minimum, false},
    {"max", 2, maximum, false},
    {"div_up", 2, ceiling, false},
    {"round_up", 2, next_multiple, false},
    {"split_start", 3, start_of_part, true},
    {"split_count", 3, size_of_part, true},
    {0},
};
