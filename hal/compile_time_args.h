// This header's path until December 2025.
#pragma once

#include "api/compile_time_args.h"
