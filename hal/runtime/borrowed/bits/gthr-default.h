// A RISC has one thread. See c++config.h.
#include <bits/gthr-single.h>
