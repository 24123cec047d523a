/* A finished suite's results: as text, as JSON and as JUnit XML. */
#pragma once

#include "host/tools/suite/suite.h"

struct suite_totals {
    unsigned passed;
    unsigned failed; /* bad input and the environment's failures too */
    unsigned warnings;
    enum cradle_status worst;
};

struct suite_totals suite_totals(const struct suite *suite);

/* One line: "220 RISCs, 3 tensors right", the kinds of finding, or what kept it from running. */
char *suite_case_summary(const struct suite_case *item);

/* The `cradle run` command, quoted for a shell, that repeats the case's last run. */
char *suite_case_command(const struct suite_case *item, const char *program,
                         const cradle_options *options);

/* Every case's report in one document. `error`, if any, kept the suite from running. */
char *suite_json(const struct suite *suite, const GError *error);

/* Well-formed whatever bytes the names, reports and prints hold. */
char *suite_junit(const struct suite *suite, const GError *error);
