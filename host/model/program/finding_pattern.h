/* Findings that are expected, or waived. */
#pragma once

#include "host/base/error.h"
#include "host/base/list.h"
#include "host/model/program/finding_kind.h"

struct finding_pattern {
    enum finding_kind kind;
    const char *file; /* how a place's path ends, interned; NULL for any */
    unsigned line;    /* 0 for any */
    struct origin origin;
};

struct pattern_list LIST_OF(struct finding_pattern);

/* `at` is "reader.cpp:12" or "reader.cpp". */
bool pattern_set_place(struct finding_pattern *pattern, const char *at, GError **error);

/* A waiver must have its file and line. */
bool pattern_check_waiver(const struct finding_pattern *pattern, GError **error);
