// The path by which fabric's headers include this.
#pragma once

#include <risc_common.h>
