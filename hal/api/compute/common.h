// What every compute kernel uses.
#pragma once

#include "api/compute/common_globals.h"
#include "api/debug/assert.h"
#include "cradle/dataflow/arguments.h"
