// Upstream's API headers bring in its SFPU functions, so custom code calls those without including
// them. These are the ones that it is known to call.
#pragma once

#include "sfpi.h"

#if __has_include("ckernel_sfpu_exp.h")
#include "ckernel_sfpu_abs.h"
#include "ckernel_sfpu_binary.h"
#include "ckernel_sfpu_exp.h"
#include "ckernel_sfpu_gelu.h"
#include "ckernel_sfpu_log.h"
#include "ckernel_sfpu_recip.h"
#include "ckernel_sfpu_rsqrt.h"
#include "ckernel_sfpu_sigmoid.h"
#include "ckernel_sfpu_silu.h"
#include "ckernel_sfpu_softplus.h"
#include "ckernel_sfpu_sqrt.h"
#include "ckernel_sfpu_tanh.h"
#endif
