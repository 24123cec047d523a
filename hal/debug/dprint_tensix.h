// This header's path until December 2025.
#pragma once

#include "api/debug/dprint_tensix.h"
