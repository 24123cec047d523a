/* What gdb reads with qXfer: the registers, the threads, and the files of the images. */
#pragma once

#include "host/tools/debug/control.h"
#include "host/tools/debug/symbol_files.h"

/* NULL if there is no such document. */
char *documents_get(const char *name, struct control *control,
                    struct symbol_file_list symbol_files);
