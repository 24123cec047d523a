/* Classifies a kernel that failed to build, by what the compiler printed. */
#pragma once

#include "host/base/error.h"

/* How a line of the compiler's, or of the linker's explanation, starts when it is an error. */
#define DIAGNOSE_ERROR_LINE "^\\S[^\\n]*?: (?:fatal )?[eE]rror: "

enum failure {
    FAILURE_NEEDS_INPUT,  /* real arguments, defines or an include path */
    FAILURE_UNSUPPORTED,  /* it uses something that Cradle lacks */
    FAILURE_OUT_OF_SCOPE, /* multi-chip */
    FAILURE_OWN,          /* bad C++, or too much data */
};

struct diagnosis {
    enum failure failure;
    char *cause;
    bool blames_values; /* other arguments might fix it */
};

/* `source` is the kernel's text. */
struct diagnosis diagnose_failure(const char *messages, const char *source);

/*
 * For a run. Unless the fault is the kernel's own, adds a line with the cause, and leaves out the
 * errors that follow from it.
 */
void diagnose_explain(const char *kernel_path, GError *error);
