// The API's path until December 2025.
#pragma once

#include "api/dataflow/dataflow_api.h"
