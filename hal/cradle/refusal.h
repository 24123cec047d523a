// How a function that Cradle does not model refuses by name.
#pragma once

// Marks a declaration that has no body. Only a call that survives optimisation is an error, so a
// kernel may include helpers that mention the function, and may call it in an untaken branch.
#define CRADLE_REFUSED(feature) __attribute__((error("Cradle does not model " feature)))

// For an SFPU function that is not built in. On this error, a kernel is compiled with upstream's.
#define CRADLE_NOT_BUILT_IN(feature)                                                               \
    CRADLE_REFUSED(feature " without upstream's SFPU functions: set TT_METAL_HOME")
