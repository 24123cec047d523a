// Hides the host's file of this name, which needs glibc's locales. These declarations let <string>,
// <memory> and <iterator> be included; a kernel that uses a stream does not link.
#pragma once

#include <clocale>

#define _GLIBCXX_NUM_CATEGORIES 0

namespace std {

using __c_locale = int *;
int __convert_from_v(const __c_locale &, char *, int, const char *, ...);

} // namespace std
