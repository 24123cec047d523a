// The host's file of this name builds its masks from constants of glibc. See c++locale.h.
enum {
    _ISupper = 1 << 0,
    _ISlower = 1 << 1,
    _ISalpha = 1 << 2,
    _ISdigit = 1 << 3,
    _ISxdigit = 1 << 4,
    _ISspace = 1 << 5,
    _ISprint = 1 << 6,
    _IScntrl = 1 << 7,
    _ISpunct = 1 << 8,
    _ISblank = 1 << 9,
};

#include_next <bits/ctype_base.h>
