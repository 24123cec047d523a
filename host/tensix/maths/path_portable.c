/* The inner loops, for any processor. */
#define PATH maths_portable
#define LANES 4
#define TARGET
#define NATIVE_MAX(a, b) choose((a) > (b), a, b)
#define NATIVE_MIN(a, b) choose((a) < (b), a, b)
#include "host/tensix/maths/path_body.h"
