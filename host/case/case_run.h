/*
 * The steps from a case's file to its report that `run`, `debug`, `profile` and `disasm` share.
 *
 * Call case_run_open(), then run `build` if there is one, then case_run_close().
 */
#pragma once

#include "host/case/guard.h"
#include "host/case/run.h"

struct case_run {
    const cradle_options *options;
    cradle_report *report;
    struct guard *guard; /* knows every input so far */
    struct test_case *test_case;
    struct build *build;
};

/* Reads the case, builds it, and checks the options against it. If not, the report says why. */
bool case_run_open(struct case_run *run, const char *path, const cradle_options *options);

/* Writes the report where --json asks for it, and returns it. */
cradle_report *case_run_close(struct case_run *run);
