// Where the Ethernet tiles are. Fabric's headers include this whether or not a kernel uses it.
#pragma once

#include "cradle/refusal.h"

#define eth_chan_to_noc_xy (*cradle::refused_value<"Ethernet", uint16_t(*)[2][16]>())
