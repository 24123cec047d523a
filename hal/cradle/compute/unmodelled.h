// Declares a function of upstream's compute library that Cradle does not model. It takes any
// arguments, so code that names it builds, and a run that reaches it stops with its name.
#pragma once

#include "cradle/refusal.h"

#define CRADLE_UNMODELLED_AS(type, name, feature)                                                  \
    template <auto...>                                                                             \
    CRADLE_INLINE type name(auto...) {                                                             \
        ::cradle::refuse<feature>();                                                               \
    }

#define CRADLE_UNMODELLED(name) CRADLE_UNMODELLED_AS(uint32_t, name, #name "()")
