#include "host/suite/sniff.h"

#include <glib.h>
#include <stdio.h>
#include <yaml.h>

#include "host/case/case.h"

/* libyaml slows down with the square of the depth, and the case's loader has the right error. */
enum { DEEPEST = 64 };

/* What a walk through the file's events has seen so far. */
struct signs {
    unsigned depth;
    struct level {
        bool is_mapping;
        unsigned nodes;
    } levels[DEEPEST + 1];
    bool after_kernel_source;

    bool has_content;
    bool has_case_key;
    bool has_version; /* as Cradle's reports and baselines always do */
    bool names_work;  /* a kernel's source, stand-ins or programs */
    bool is_trace;
};

static void see_key(struct signs *signs, const char *key) {
    signs->after_kernel_source = g_str_equal(key, "kernel_source");
    if (signs->depth != 1)
        return;
    signs->has_case_key |= key_marks_case(key);
    signs->names_work |= g_str_equal(key, "stand_ins") || g_str_equal(key, "programs");
    signs->has_version |= g_str_equal(key, "version");
    signs->is_trace |= g_str_equal(key, "traceEvents");
}

/* `text` is NULL unless the node is a scalar. */
static void see_node(struct signs *signs, const char *text) {
    struct level *level = &signs->levels[signs->depth];
    bool is_key = level->is_mapping && level->nodes++ % 2 == 0;
    signs->has_content |= signs->depth > 0;
    signs->names_work |= signs->after_kernel_source && text;
    signs->after_kernel_source = false;
    if (is_key && text)
        see_key(signs, text);
}

static void see_event(struct signs *signs, const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        see_node(signs, (const char *)event->data.scalar.value);
        break;
    case YAML_ALIAS_EVENT:
        see_node(signs, NULL);
        break;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        see_node(signs, NULL);
        signs->levels[++signs->depth] = (struct level){event->type == YAML_MAPPING_START_EVENT, 0};
        break;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        signs->depth--;
        break;
    default:
        break;
    }
}

/* Stops as soon as the answer is sure, since a trace may be huge. */
static bool sniff(yaml_parser_t *parser) {
    struct signs signs = {0};
    for (bool more = true; more;) {
        yaml_event_t event;
        if (signs.depth == DEEPEST || !yaml_parser_parse(parser, &event))
            return true;
        see_event(&signs, &event);
        more = event.type != YAML_STREAM_END_EVENT && !signs.names_work && !signs.is_trace;
        yaml_event_delete(&event);
    }
    return signs.names_work || !signs.has_content || (signs.has_case_key && !signs.has_version);
}

bool may_be_case(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return true;
    yaml_parser_t parser;
    bool answer = true;
    if (yaml_parser_initialize(&parser)) {
        yaml_parser_set_input_file(&parser, file);
        answer = sniff(&parser);
        yaml_parser_delete(&parser);
    }
    fclose(file);
    return answer;
}
