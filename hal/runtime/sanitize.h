// GCC expands small block moves in place after it has added its hooks, where nothing sees them.
// -fno-builtin-* stops that for the plain names, and this for those that the C++ headers use.
#pragma once

#include <string.h>

#define __builtin_memcpy ::memcpy
#define __builtin_memmove ::memmove
#define __builtin_memset ::memset
