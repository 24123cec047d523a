#include "host/tools/compile/verdicts.h"

#include "host/base/json.h"

enum { FORMAT_VERSION = 1 };

const char *const SMOKE_OUTCOME_NAMES[SMOKE_OUTCOME_COUNT] = {
    [SMOKE_COMPILES] = "compiles",    [SMOKE_NEEDS_INPUT] = "needs", [SMOKE_UNSUPPORTED] = "lacks",
    [SMOKE_OUT_OF_SCOPE] = "skipped", [SMOKE_ERROR] = "error",
};

static json_t *verdict_json(const struct smoke_verdict *verdict, const struct board *board) {
    json_t *entry = json_pack(
        "{s:o,s:s,s:o,s:o,s:s}", "kernel", json_of_text(verdict->path), "outcome",
        SMOKE_OUTCOME_NAMES[verdict->outcome], "cause", json_of_text(verdict->cause), "messages",
        json_of_text(verdict->messages), "risc", smoke_riscs_name(verdict->riscs));
    if (verdict->outcome == SMOKE_COMPILES) {
        json_object_set_new(entry, "code_bytes", json_integer(verdict->code_bytes));
        json_object_set_new(entry, "code_limit",
                            json_integer(board_code_limit(board, verdict->riscs.first)));
        json_object_set_new(entry, "data_bytes", json_integer(verdict->data_bytes));
        json_object_set_new(entry, "data_limit",
                            json_integer(board->local_ram_bytes[verdict->riscs.first]));
    }
    return entry;
}

bool verdicts_write_json(const char *path, const struct smoke_verdict_list *verdicts,
                         const struct board *board, GError **error) {
    json_t *kernels = json_array();
    FOR_EACH (verdict, *verdicts)
        json_array_append_new(kernels, verdict_json(verdict, board));
    return json_write(path,
                      json_pack("{s:i,s:s,s:o}", "version", FORMAT_VERSION, "device", board->name,
                                "kernels", kernels),
                      error);
}

bool verdicts_write_commands(const char *path, const struct smoke_verdict_list *verdicts,
                             GError **error) {
    g_autofree char *here = g_get_current_dir();
    json_t *commands = json_array();
    FOR_EACH (verdict, *verdicts) {
        if (verdict->outcome != SMOKE_OUT_OF_SCOPE)
            json_array_append_new(commands,
                                  json_pack("{s:o,s:o,s:o}", "directory", json_of_text(here),
                                            "file", json_of_text(verdict->path), "arguments",
                                            json_of_texts(verdict->editor_command)));
    }
    return json_write(path, commands, error);
}

char *verdicts_json_of_error(const GError *error) {
    return json_text(json_pack("{s:i,s:s,s:o,s:[]}", "version", FORMAT_VERSION, "status", "error",
                               "error", json_of_text(error->message), "kernels"));
}
