/* Holds images to their board, since QEMU would run much that the card cannot. */
#pragma once

#include "host/image/opcodes.h"
#include "host/report/report.h"

enum { AUDIT_MOST_SHOWN = 20 }; /* for one image; data among its code would give thousands */

/* Each struct instruction of the image that the board lacks; semihosting calls come first. */
GArray *audit_image(const struct image *image, const struct board *board);

/* "the n150 has no atomic instructions, but this is amoadd.w" */
char *audit_describe(const struct instruction *instruction, const struct board *board);

/*
 * Adds findings for those, and a warning for code past the board's limit. Returns whether the
 * launch map may run: the case waives each of them at its own line, and none is a semihosting call.
 */
bool audit_map(const struct launch_map *map, const struct test_case *test_case,
               cradle_report *report);
