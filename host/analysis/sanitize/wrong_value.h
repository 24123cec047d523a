/* What the lineage of a computed tile says about a wrong value in it. */
#pragma once

#include "host/analysis/sanitize/lineage.h"

/* `error` is as in struct tensor_difference. */
void wrong_value_explain(struct finding *mismatch, const struct lineage *lineage, double error);
