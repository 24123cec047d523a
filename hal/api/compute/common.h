// What every compute kernel uses. docs/compute.md lists the API, and what is refused.
#pragma once

#include "api/compute/cb_api.h"
#include "api/compute/compute_kernel_hw_startup.h"
#include "api/compute/pack.h"
#include "api/compute/reconfig_data_format.h"
#include "api/compute/reg_api.h"
#include "api/compute/sentinel/compute_kernel_sentinel.h"
#include "api/debug/assert.h"
#include "cradle/dataflow/arguments.h"
#include "cradle/logical_core.h"
