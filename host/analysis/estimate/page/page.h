/* --html: the estimate as one page, with no script and no outside resource. */
#pragma once

#include <stdio.h>

#include "host/report/report.h"

/* The report has an estimate's section. If that has no figures, the page says why. */
void page_write(FILE *out, const cradle_report *report);
