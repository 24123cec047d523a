// Upstream puts this ahead of every kernel. What kernels use of it comes with the API.
#pragma once

#include "api/dataflow/dataflow_api.h"
