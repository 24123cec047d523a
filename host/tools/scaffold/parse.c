/* Walks a kernel's statements in order, and remembers what each variable stands for. */
#include "host/case/expression.h"
#include "host/model/chip/board.h"
#include "host/tools/compile/scan.h"
#include "host/tools/scaffold/scaffold.h"

enum { LONGEST_STATEMENT = 2000, MOST_STATEMENTS = 5000, MOST_BUFFERS = 64 };

/* One argument of a call, with up to two levels of brackets inside it. */
#define OPERAND "((?:[^(),]|\\((?:[^()]|\\([^()]*\\))*\\))*)"
#define TEMPLATE "(?:<[^();]*>)?\\s*"

#define ASSIGNED "(\\w+)\\s*(?:=[^={][^{}]*|\\{\\w+\\}\\s*)$"
#define VALUE "\\w\\s*(?|=([^={][^{}]*)|\\{(\\w+)\\}\\s*)$"
#define OBJECT(types) "\\b(?:" types ")\\s*" TEMPLATE "(\\w+)\\s*[({]"
#define BUFFER_CLASSES "CircularBuffer|DataflowBuffer"
#define BUFFER_CALLS                                                                               \
    "cb_\\w+_(?:back|front)|get_(?:write_ptr|read_ptr|tile_size|dataformat|local_cb_interface)"
#define CASTS_AND_SCOPES "static_cast<[^>]*>|\\([\\w:]+_t\\)|(\\w+::)+c_(?=\\d)|(?<=\\d)[uU]\\b"
#define NAME_AND_SUFFIX "\\b([A-Za-z_]\\w*)(\\+\\+|(?:\\.|::)next_compile_time_args_offset\\(\\)|)"

/* At most one of these is set. */
struct scaffold_symbol {
    struct scaffold_argument *argument;
    struct scaffold_resource *buffer; /* of an object of a buffer's class */
};

struct scaffold_parser {
    struct scaffold *scaffold;
    GHashTable *numbers; /* name -> int *, for constants and counters */
    GHashTable *symbols; /* name -> struct scaffold_symbol */
};

static const char *intern_match(const char *pattern, const char *text) {
    g_autofree char *found = scan_first(pattern, text);
    return found ? g_intern_string(found) : NULL;
}

static struct scaffold_symbol find_symbol(const struct scaffold_parser *parser, const char *name) {
    const struct scaffold_symbol *symbol = name ? g_hash_table_lookup(parser->symbols, name) : NULL;
    return symbol ? *symbol : (struct scaffold_symbol){0};
}

static void define_symbol(const struct scaffold_parser *parser, const char *name,
                          struct scaffold_symbol symbol) {
    if (name)
        g_hash_table_insert(parser->symbols, (char *)name, g_memdup2(&symbol, sizeof symbol));
}

/* Puts in the value of a constant, a counter or the end of an accessor's words. */
static gboolean substitute(const GMatchInfo *match, GString *result, void *data) {
    const struct scaffold_parser *parser = data;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *suffix = g_match_info_fetch(match, 2);
    const struct scaffold_argument *accessor = find_symbol(parser, name).argument;
    int *number = g_hash_table_lookup(parser->numbers, name);
    if (accessor && strstr(suffix, "next_"))
        g_string_append_printf(result, "%u", accessor->index + ACCESSOR_WORDS);
    else if (number)
        g_string_append_printf(result, "%d", g_str_equal(suffix, "++") ? (*number)++ : *number);
    else
        g_string_append(result, "unknown");
    return FALSE;
}

/* NO_NUMBER unless it is known, and small enough to be an index. `next++` steps its counter. */
static int evaluate(const struct scaffold_parser *parser, const char *expression) {
    g_autoptr(GRegex) noise = g_regex_new(CASTS_AND_SCOPES, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) names = g_regex_new(NAME_AND_SUFFIX, G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(noise, expression, -1, 0, " ", 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(names, plain, -1, 0, 0, substitute, (void *)parser, NULL);
    g_autofree char *problem = NULL;
    int64_t value = 0;
    bool known = expression_evaluate(text, &(struct expression_scope){0}, &value, &problem);
    return known && value >= 0 && value < MAX_RUNTIME_ARGS ? (int)value : NO_NUMBER;
}

static struct scaffold_argument *find_or_add(struct scaffold *scaffold,
                                             struct scaffold_argument wanted) {
    FOR_EACH (known, scaffold->arguments) {
        if (known->list == wanted.list && known->index == wanted.index && known->key == wanted.key)
            return known;
    }
    list_add(&scaffold->arguments, g_memdup2(&wanted, sizeof wanted));
    return scaffold->arguments.items[scaffold->arguments.count - 1];
}

/* Records every argument that the text fetches, and returns the last. */
static struct scaffold_argument *parse_fetches(const struct scaffold_parser *parser,
                                               const char *text, const char *variable) {
    static const struct {
        const char *pattern;
        enum scaffold_list list;
        bool is_accessor;
    } FETCHES[] = {
        {"\\bget_compile_time_arg_val\\s*\\(" OPERAND, LIST_COMPILE_TIME, false},
        {SCAN_NAMED_ARG, LIST_NAMED, false},
        {"\\bget_common_arg_val\\s*" TEMPLATE "\\(" OPERAND, LIST_COMMON, false},
        {"\\bget_arg_val\\s*" TEMPLATE "\\(" OPERAND, LIST_RUNTIME, false},
        {"\\bTensorAccessorArgs\\s*<([^,>]*)", LIST_COMPILE_TIME, true},
    };
    struct scaffold_argument *last = NULL;
    for (size_t kind = 0; kind < G_N_ELEMENTS(FETCHES); kind++) {
        g_autoptr(GPtrArray) operands = scan_all(FETCHES[kind].pattern, text);
        for (unsigned i = 0; i < operands->len; i++) {
            bool named = FETCHES[kind].list == LIST_NAMED;
            const char *key = named ? g_intern_string(operands->pdata[i]) : NULL;
            int index = named ? 0 : evaluate(parser, operands->pdata[i]);
            parser->scaffold->has_gaps |= index == NO_NUMBER;
            if (index != NO_NUMBER)
                last = find_or_add(parser->scaffold, (struct scaffold_argument){
                                                         FETCHES[kind].list, (unsigned)index, key,
                                                         key ? key : variable,
                                                         .is_accessor = FETCHES[kind].is_accessor});
        }
    }
    return last;
}

static const char *bare_name(const char *expression) {
    return intern_match("\\A\\s*(\\w+)\\s*\\z", expression);
}

/* The argument that an operand is, by its variable or by a fetch in place. */
static struct scaffold_argument *argument_in(const struct scaffold_parser *parser,
                                             const char *operand) {
    if (bare_name(operand))
        return find_symbol(parser, bare_name(operand)).argument;
    if (strstr(operand, "++")) /* the statement has just fetched it */
        return parser->scaffold->arguments.count
                   ? parser->scaffold->arguments.items[parser->scaffold->arguments.count - 1]
                   : NULL;
    return parse_fetches(parser, operand, "");
}

static struct scaffold_resource *resource_at(const struct scaffold_parser *parser,
                                             struct scaffold_resource_list *resources,
                                             const char *operand) {
    struct scaffold_argument *argument = argument_in(parser, operand);
    if (argument && argument->resource)
        return argument->resource;
    int number = argument ? NO_NUMBER : evaluate(parser, operand);
    if ((!argument && number == NO_NUMBER) || resources->count == MOST_BUFFERS)
        return NULL;
    for (unsigned i = 0; !argument && i < resources->count; i++) {
        if (resources->items[i]->number == number)
            return resources->items[i];
    }
    const char *name =
        argument ? argument->name : intern_match("\\A\\s*([A-Za-z_]\\w*)\\s*\\z", operand);
    struct scaffold_resource *resource = g_new(struct scaffold_resource, 1);
    *resource = (struct scaffold_resource){name ? name : "", .number = number};
    list_add(resources, resource);
    if (argument)
        argument->resource = resource;
    return resource;
}

static void parse_buffers(const struct scaffold_parser *parser, const char *statement) {
    struct scaffold_resource_list *buffers = &parser->scaffold->buffers;
    g_autoptr(GPtrArray) operands =
        scan_all("(?<![.>])\\b(?:" BUFFER_CALLS ")\\s*\\(" OPERAND, statement);
    struct scaffold_resource *buffer = NULL;
    for (unsigned i = 0; i < operands->len; i++) {
        buffer = resource_at(parser, buffers, operands->pdata[i]);
        parser->scaffold->has_gaps |= !buffer;
    }
    g_autofree char *index =
        scan_first("\\b(?:" BUFFER_CLASSES ")\\s+\\w+\\s*[({](.*)[)}]", statement);
    if (index)
        define_symbol(parser, intern_match(OBJECT(BUFFER_CLASSES), statement),
                      (struct scaffold_symbol){.buffer = resource_at(parser, buffers, index)});
    if (!buffer)
        buffer = find_symbol(parser, intern_match("(\\w+)\\.(?:push_back|wait_front)", statement))
                     .buffer;
    if (buffer) {
        buffer->pushed |= strstr(statement, "push_back") != NULL;
        buffer->waited_for |= strstr(statement, "wait_front") != NULL;
    }
}

static void parse_semaphores(const struct scaffold_parser *parser, const char *statement) {
    g_autofree char *id = scan_first("\\b(?:get_semaphore\\s*" TEMPLATE "|Semaphore\\s*" TEMPLATE
                                     "\\w+\\s*)\\(" OPERAND,
                                     statement);
    if (id && !resource_at(parser, &parser->scaffold->semaphores, id))
        parser->scaffold->has_gaps = true;
}

/* An accessor, or one of the older address generators, ties its arguments to one tensor. */
static void parse_tensor(const struct scaffold_parser *parser, const char *statement,
                         const char *variable) {
    g_autofree char *layout =
        scan_first("\\bTensorAccessor(?:\\s+\\w+)?\\s*\\(" OPERAND ",", statement);
    g_autofree char *base = scan_first(
        "(?:\\bTensorAccessor(?:\\s+\\w+)?\\s*\\([^,]*,|\\.bank_base_address\\s*=)" OPERAND,
        statement);
    struct scaffold_argument *words = layout ? argument_in(parser, layout) : NULL;
    struct scaffold_argument *address = base ? argument_in(parser, base) : NULL;
    if (!address)
        return;
    if (!address->tensor)
        address->tensor =
            words && words->tensor
                ? words->tensor
                : scaffold_add_tensor(parser->scaffold, *address->name ? address->name : variable);
    if (words && words->is_accessor && !words->tensor)
        words->tensor = address->tensor;
}

static void parse_assignment(const struct scaffold_parser *parser, const char *statement,
                             const char *variable) {
    g_autofree char *value = scan_first(VALUE, statement);
    bool builds = strstr(statement, "TensorAccessor(") || strstr(statement, "get_semaphore");
    struct scaffold_argument *argument = parse_fetches(parser, statement, builds ? "" : variable);
    if (!value)
        return;
    int number = argument ? NO_NUMBER : evaluate(parser, value);
    if (number != NO_NUMBER)
        g_hash_table_insert(parser->numbers, (char *)variable, g_memdup2(&number, sizeof number));
    if (number != NO_NUMBER && number < MOST_BUFFERS && scaffold_names_buffer(variable) &&
        strstr(statement, "const"))
        resource_at(parser, &parser->scaffold->buffers, variable);
    if (!argument)
        argument = find_symbol(parser, bare_name(value)).argument;
    if (argument && !builds)
        define_symbol(parser, variable, (struct scaffold_symbol){.argument = argument});
}

static void parse_statement(const struct scaffold_parser *parser, char *statement) {
    g_strdelimit(statement, "\r\n", ' ');
    const char *variable = intern_match(ASSIGNED, statement);
    variable = variable ? variable : "";
    parse_assignment(parser, statement, variable);
    parse_buffers(parser, statement);
    parse_semaphores(parser, statement);
    parse_tensor(parser, statement, variable);
}

void scaffold_parse(struct scaffold *scaffold, const char *code) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    const struct scaffold_parser parser = {scaffold, numbers, symbols};
    g_auto(GStrv) statements = g_strsplit(code, ";", MOST_STATEMENTS);
    for (char **statement = statements; *statement; statement++) {
        if (strlen(*statement) <= LONGEST_STATEMENT)
            parse_statement(&parser, *statement);
        else
            scaffold->has_gaps = true;
    }
    scaffold->has_gaps |= strstr(code, "_arg_addr") != NULL;
    scaffold->reads = strstr(code, "async_read") != NULL;
    scaffold->writes = strstr(code, "async_write") != NULL;
    scaffold->has_rows = !scaffold->is_compute && strstr(code, "stick") && !strstr(code, "tile");
}
