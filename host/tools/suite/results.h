/* What a suite that has run says: in words, as JSON and as JUnit XML. */
#pragma once

#include "host/tools/suite/suite.h"

struct tally {
    unsigned passed;
    unsigned failed; /* bad input and the environment's failures too */
    unsigned warnings;
    enum cradle_status worst;
};

struct tally suite_tally(const struct suite *suite);

/* One line: "220 RISCs, 3 tensors right", the kinds of finding, or what kept it from running. */
char *trial_gist(const struct trial *trial);

/* The `cradle run` command, quoted for a shell, that repeats the trial's last run. */
char *trial_command(const struct trial *trial, const char *program, const cradle_options *options);

/* Every case's report in one document. `error`, if any, kept the suite from running. */
char *suite_json(const struct suite *suite, const GError *error);

/* Well-formed whatever bytes the names, reports and prints hold. */
char *suite_junit(const struct suite *suite, const GError *error);
