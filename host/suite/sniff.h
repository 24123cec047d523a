/* Tells cases from the other YAML and JSON files that lie among them. */
#pragma once

#include <stdbool.h>

/*
 * False only for a well-formed file that is clearly something else: a report, a baseline, another
 * tool's settings. When in doubt it is a case, so that a broken one fails and is not passed over.
 */
bool may_be_case(const char *path);
