/*
 * Which tensors a launch reads and writes, by the events of a sanitized launch. A use of one that
 * the program does not list is a warning: that is how a stale address shows.
 */
#pragma once

#include "host/launch/observer.h"
#include "host/report/report.h"

enum tensor_use { USE_READ = 1, USE_WRITE = 2 };

/* For one launch. The report must last until that has ended. */
struct tensor_uses *tensor_uses_new(cradle_report *report);
void tensor_uses_free(struct tensor_uses *uses);
struct observer tensor_uses_observer(struct tensor_uses *uses);

/* A set of enum tensor_use. */
unsigned tensor_uses_of(const struct tensor_uses *uses, const struct tensor *tensor);
