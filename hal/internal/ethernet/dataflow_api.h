// An Ethernet core's own calls, none of which is here. Fabric's headers include this for workers
// too, and need nothing of it.
#pragma once

#include "api/dataflow/dataflow_api.h"
