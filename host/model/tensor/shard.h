/* A tensor's shards: ttnn's rules for them, and the banks that they go to. */
#pragma once

#include "host/model/tensor/tensor.h"

/* What paging_init() relies on. */
bool shard_check_shape(const struct tensor *tensor, GError **error);

/*
 * Sets the distribution of a tensor that has its chip and its paging, whether it is sharded or not.
 */
bool distribution_init(struct tensor *tensor, GError **error);
