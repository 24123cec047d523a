/* `cradle test --estimate`: one table of a finished suite's estimates, by the values of --set. */
#pragma once

#include "host/tools/suite/suite.h"

/* Of the cases that passed; "" if none has an estimate. */
char *suite_estimates_text(const struct suite *suite);
