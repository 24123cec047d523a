/* What gdb reads with qXfer: the registers, the threads, and the files of the images. */
#pragma once

#include "host/debug/control.h"

/* `chosen` is the RISC whose image is gdb's program. NULL if there is no such document. */
char *document_named(const char *name, struct control *control, unsigned chosen);
