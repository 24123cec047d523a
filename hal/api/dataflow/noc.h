// Noc, as tt-metal has it since May 2026.
#pragma once

#include "cradle/classes/noc.h"

using cradle::classes::has_flag;
using cradle::classes::Noc;
using cradle::classes::NocOptions;
using cradle::classes::NocOptVals;

template <typename T>
struct noc_traits_t : cradle::classes::Traits<T> {};

// Leads Noc to the traits that a kernel writes for its own types.
template <typename T>
requires cradle::classes::Traits<T>::foreign struct experimental::noc_traits_t<T>
    : ::noc_traits_t<T> {
};
