/*
 * A tensor's memory as a run left it, for a later run to start from: its extent in each node, in
 * the order of the nodes. Unlike a .npy file it keeps padding, gaps and poison as they were.
 */
#pragma once

#include "host/model/tensor/tensor.h"

/* Maps the file that a placed tensor names, and checks its size. */
bool snapshot_open(struct tensor *tensor, GError **error);

/* Of the open snapshot. Not to be written to. */
struct tensor_view snapshot_view(const struct tensor *tensor);

bool snapshot_save(const struct tensor *tensor, const struct tensor_view *view, const char *path,
                   GError **error);

/* Visits the bytes of a page that hold values: all but stretches of poison too long for chance. */
void snapshot_visit_written(const uint8_t *page, uint32_t size, byte_run_visitor *visit,
                            void *context);

/* Memory for a tensor outside any guest, laid out as a snapshot is. Free it with g_free(). */
uint8_t *snapshot_allocate(const struct tensor *tensor, struct tensor_view *view, GError **error);
