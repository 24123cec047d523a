/* What gdb reads with qXfer: the registers, the threads, and the files of the images. */
#pragma once

#include "host/tools/debug/control.h"

/* NULL if there is no such document. */
char *documents_get(const char *name, struct control *control, const GPtrArray *symbol_files);
