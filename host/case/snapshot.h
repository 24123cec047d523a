/*
 * A tensor's memory as a launch found it, in a file. Unlike a .npy file it keeps padding, and knows
 * what was never written. docs/python.md has the format.
 */
#pragma once

#include "host/model/tensor/written.h"

struct snapshot {
    char *path;
    GMappedFile *file;
    struct written written;
};

/* Maps the file at its path, and checks it against a tensor that is placed. */
bool snapshot_open(struct snapshot *snapshot, const struct tensor *tensor, GError **error);
void snapshot_clear(struct snapshot *snapshot);

/* Of one that is open. Not to be written to. */
struct tensor_view snapshot_view(const struct snapshot *snapshot, const struct tensor *tensor);

bool snapshot_save(const struct tensor *tensor, const struct tensor_view *view,
                   const struct written *written, const char *path, GError **error);
