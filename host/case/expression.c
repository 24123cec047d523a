/*
 * Evaluates while it parses. The first problem is kept and ends the text, so that no rule has to
 * check the rules that it calls.
 */
#include "host/case/expression.h"

#include <math.h>
#include <string.h>

#include "host/base/text.h"
#include "host/case/literal.h"
#include "host/case/operators.h"

enum { MAX_DEPTH = 64 };

#define PER_CORE_NAMES "xyin"

struct expression_parser {
    const char *at;
    const struct expression_scope *scope;
    unsigned depth;
    unsigned untaken; /* inside so many branches whose value, and so whose faults, do not count */
    char *problem;
};

static int64_t conditional(struct expression_parser *parser);

G_GNUC_PRINTF(2, 3)
static int64_t fail_expression(struct expression_parser *parser, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!parser->problem)
        parser->problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    parser->at = "";
    return 0;
}

static char peek(struct expression_parser *parser) {
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    return *parser->at;
}

static bool accept(struct expression_parser *parser, char symbol) {
    bool found = peek(parser) == symbol;
    parser->at += found;
    return found;
}

static void expect(struct expression_parser *parser, char symbol) {
    if (!accept(parser, symbol))
        fail_expression(parser, "a '%c' is missing", symbol);
}

static int64_t compute(struct expression_parser *parser, operation *apply,
                       const int64_t *operands) {
    int64_t result = 0;
    const char *problem = apply(operands, &result);
    return problem && !parser->untaken ? fail_expression(parser, "%s", problem) : result;
}

static int64_t per_core(struct expression_parser *parser, const char *name, int64_t value) {
    if (!parser->scope->on_core)
        return fail_expression(
            parser, "'%s' differs from core to core, so it belongs in runtime_args", name);
    return value;
}

static const struct expression_function *find_function(const char *name) {
    for (const struct expression_function *function = OPERATOR_FUNCTIONS; function->name;
         function++) {
        if (strcmp(function->name, name) == 0)
            return function;
    }
    return NULL;
}

static int64_t call(struct expression_parser *parser, const struct expression_function *function) {
    int64_t operands[MAX_OPERANDS] = {0};
    unsigned count = 0;
    expect(parser, '(');
    do
        operands[count++] = conditional(parser);
    while (count < function->operand_count && accept(parser, ','));
    if (function->splits && count == 1) {
        operands[count++] = per_core(parser, function->name, parser->scope->i);
        operands[count++] = parser->scope->n;
    }
    if (count != function->operand_count || peek(parser) == ',')
        return fail_expression(parser, "%s takes %s%u numbers", function->name,
                               function->splits ? "1 or " : "", function->operand_count);
    expect(parser, ')');
    return compute(parser, function->apply, operands);
}

static int64_t unknown_name(struct expression_parser *parser, const char *name) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    if (parser->scope->constants) {
        g_autoptr(GList) constants = g_hash_table_get_keys(parser->scope->constants);
        for (GList *constant = constants; constant; constant = constant->next)
            g_ptr_array_add(known, constant->data);
    }
    for (const struct expression_function *function = OPERATOR_FUNCTIONS; function->name;
         function++)
        g_ptr_array_add(known, (char *)function->name);
    g_ptr_array_add(known, NULL);
    g_autofree char *hint = text_did_you_mean(name, (const char *const *)known->pdata);
    return fail_expression(parser, "unknown name '%s'%s", name, hint);
}

static bool is_truth_value(const char *name) {
    return g_ascii_strcasecmp(name, "true") == 0 || g_ascii_strcasecmp(name, "false") == 0;
}

static int64_t named(struct expression_parser *parser, const char *name) {
    static const char PER_CORE[] = PER_CORE_NAMES;
    const struct expression_scope *scope = parser->scope;
    const char *letter = name[1] ? NULL : strchr(PER_CORE, name[0]);
    if (letter)
        return per_core(parser, name,
                        (int64_t[]){scope->x, scope->y, scope->i, scope->n}[letter - PER_CORE]);
    if (strcmp(name, "k") == 0)
        return scope->in_repeat ? scope->k
                                : fail_expression(parser, "'k' counts only inside a repeat");
    if (is_truth_value(name))
        return g_ascii_tolower(*name) == 't';
    const struct expression_function *function = find_function(name);
    if (function)
        return call(parser, function);
    const int64_t *constant = scope->constants ? g_hash_table_lookup(scope->constants, name) : NULL;
    return constant ? *constant : unknown_name(parser, name);
}

static int64_t primary(struct expression_parser *parser) {
    int64_t value = 0;
    if (accept(parser, '(')) {
        value = conditional(parser);
        expect(parser, ')');
        return value;
    }
    if (g_ascii_isdigit(*parser->at)) {
        const char *problem = literal_scan_integer(&parser->at, &value);
        return problem ? fail_expression(parser, "%s", problem) : value;
    }
    g_autofree char *name = g_strndup(parser->at, text_identifier_length(parser->at));
    parser->at += strlen(name);
    return *name ? named(parser, name) : fail_expression(parser, "a number is missing");
}

static int64_t nested(struct expression_parser *parser, int64_t (*rule)(struct expression_parser *),
                      bool taken) {
    if (parser->depth == MAX_DEPTH)
        return fail_expression(parser, "nesting is over the limit of %d levels", MAX_DEPTH);
    parser->depth++;
    parser->untaken += !taken;
    int64_t value = rule(parser);
    parser->untaken -= !taken;
    parser->depth--;
    return value;
}

static int64_t unary(struct expression_parser *parser) {
    if (accept(parser, '+'))
        return nested(parser, unary, true);
    if (accept(parser, '!'))
        return !nested(parser, unary, true);
    if (accept(parser, '~'))
        return ~nested(parser, unary, true);
    if (!accept(parser, '-'))
        return nested(parser, primary, true);
    int64_t value = nested(parser, unary, true);
    return value == INT64_MIN ? fail_expression(parser, "the result overflows 64 bits") : -value;
}

static const struct binary_operator *next_operator(struct expression_parser *parser) {
    if (!peek(parser))
        return NULL;
    for (const struct binary_operator *next = BINARY_OPERATORS; next->symbol; next++) {
        if (strncmp(parser->at, next->symbol, strlen(next->symbol)) == 0)
            return next;
    }
    return NULL;
}

static int64_t binary(struct expression_parser *parser, unsigned least_precedence) {
    int64_t left = unary(parser);
    unsigned previous = 0;
    const struct binary_operator *next;
    while ((next = next_operator(parser)) && next->precedence >= least_precedence) {
        if (previous == PRECEDENCE_ORDER && next->precedence == PRECEDENCE_ORDER)
            return fail_expression(parser, "comparisons cannot be chained: join them with &&");
        previous = next->precedence;
        parser->at += strlen(next->symbol);
        bool decided = next->precedence == (left ? PRECEDENCE_OR : PRECEDENCE_AND);
        parser->untaken += decided;
        int64_t right = binary(parser, next->precedence + 1);
        parser->untaken -= decided;
        left = compute(parser, next->apply, (int64_t[]){left, right});
    }
    return left;
}

static int64_t conditional(struct expression_parser *parser) {
    int64_t condition = binary(parser, PRECEDENCE_OR);
    if (!accept(parser, '?'))
        return condition;
    int64_t if_true = nested(parser, conditional, condition != 0);
    expect(parser, ':');
    int64_t if_false = nested(parser, conditional, condition == 0);
    return condition ? if_true : if_false;
}

/* By its number, since a no-break space or a dash looks like what was meant. */
static void refuse_non_ascii(struct expression_parser *parser) {
    g_autofree char *text = g_utf8_make_valid(parser->at, -1);
    const char *first = text;
    while ((unsigned char)*first <= SCHAR_MAX)
        first++;
    fail_expression(parser, "it has U+%04X, which is not ASCII", g_utf8_get_char(first));
}

static bool make_whole(double real, int64_t *value, char **problem) {
    *problem = g_strdup(real != floor(real)   ? "expected a whole number"
                        : fabs(real) > 0x1p53 ? "the number is too large"
                                              : NULL);
    *value = *problem ? 0 : (int64_t)real;
    return !*problem;
}

bool expression_evaluate(const char *text, const struct expression_scope *scope, int64_t *value,
                         char **problem) {
    double real;
    if (literal_parse_real(text, &real))
        return make_whole(real, value, problem);
    struct expression_parser parser = {.at = text, .scope = scope};
    if (!g_str_is_ascii(text))
        refuse_non_ascii(&parser);
    *value = conditional(&parser);
    if (peek(&parser) == ',')
        fail_expression(&parser,
                        "a comma may mark decimals or thousands: write a point, or nothing");
    else if (peek(&parser))
        fail_expression(&parser, "an operator is missing before '%s'", parser.at);
    *problem = parser.problem;
    return !parser.problem;
}

bool expression_reserves(const char *name) {
    double number;
    return (*name && !name[1] && strchr(PER_CORE_NAMES "k", *name)) || is_truth_value(name) ||
           find_function(name) || literal_parse_real(name, &number);
}
