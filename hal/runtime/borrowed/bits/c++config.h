// For a cross compiler that has no C++ headers, and borrows those of the host's libstdc++: takes
// the host's configuration, less what a bare rv32 core with picolibc lacks.
#pragma once

#include_next <bits/c++config.h>

#undef _GLIBCXX_HAS_GTHREADS
#undef _GLIBCXX_HAVE_AT_QUICK_EXIT
#undef _GLIBCXX_HAVE_LINUX_FUTEX
#undef _GLIBCXX_HAVE_QUICK_EXIT
#undef _GLIBCXX_HAVE_TIMESPEC_GET
#undef _GLIBCXX_USE_C99_FENV_TR1
#undef _GLIBCXX_USE_C99_MATH_TR1
#undef _GLIBCXX_USE_FLOAT128
#undef _GLIBCXX_USE_WCHAR_T
