/* Holds images to their board, since QEMU would run much that the card cannot. */
#pragma once

#include "host/image/opcodes.h"
#include "host/report/report.h"

/* Each struct instruction of the image that the board lacks. */
GArray *audit_image(const struct image *image, const struct board *board);

/* "the n150 has no atomic instructions, but this is amoadd.w" */
char *audit_describe(const struct instruction *instruction, const struct board *board);

/* Adds a finding for each of those, and a warning for code past the board's limit. */
void audit_scene(const struct scene *scene, cradle_report *report);
