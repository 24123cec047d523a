// The same header, as found from upstream's tt_metal folder.
#pragma once

#include "tt-metalium/constants.hpp"
