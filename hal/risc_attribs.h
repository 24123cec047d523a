// This header's path until December 2025.
#pragma once

#include "internal/risc_attribs.h"
