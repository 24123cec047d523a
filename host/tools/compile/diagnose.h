/* Classifies a kernel that failed to build, by what the compiler printed. */
#pragma once

#include "host/tools/compile/smoke.h"

/* How a line of the compiler's, or of the linker's explanation, starts when it is an error. */
#define DIAGNOSE_ERROR_LINE "^\\S[^\\n]*?: (?:fatal )?[eE]rror: "

struct diagnosis {
    enum smoke_outcome outcome;
    char *cause;
    bool blames_values; /* other arguments might fix it */
};

/* `source` is the kernel's text. */
struct diagnosis diagnose_failure(const char *messages, const char *source);
