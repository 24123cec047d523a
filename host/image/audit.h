/*
 * Checks an image's instructions against its board's ISA, since QEMU runs many that the card lacks.
 */
#pragma once

#include "host/image/opcodes.h"

enum { AUDIT_MOST_SHOWN = 20 }; /* for one image; data among its code would give thousands */

/* Each instruction of the image that the board lacks; semihosting calls come first. */
struct instruction_list audit_image(const struct image *image, const struct board *board);

/* "the n150 has no atomic instructions, but this is amoadd.w" */
char *audit_describe(const struct instruction *instruction, const struct board *board);

/* No waiver lets one run, since it could reach the user's files. */
bool audit_is_semihosting(const struct instruction *instruction);
