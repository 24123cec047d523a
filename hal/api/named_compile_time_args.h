// Where later versions of tt-metal keep the named arguments.
#pragma once

#include "api/compile_time_args.h"
