// How a function that Cradle does not model refuses by name.
#pragma once

#include "cradle/text.h"

namespace cradle {

// The body of such a function. A run stops only if it gets here, and `cradle compile` names each
// call that survives optimisation.
template <Literal Feature>
[[noreturn]] CRADLE_INLINE void refuse() {
    asm volatile("lui a0, %%hi(%[text])\n\t"
                 "addi a0, a0, %%lo(%[text])\n\t"
                 "li a1, %[bytes]\n\t" CRADLE_ASM_CALL
                 :
                 : [text] "i"(&text_data<Feature>), [bytes] "i"(sizeof Feature.chars - 1),
                   CRADLE_CALL_OPERANDS(CRADLE_CALL_REFUSE)
                 : CRADLE_CALL_CLOBBERS, "a0", "a1", "memory");
    __builtin_unreachable();
}

// For a constant or a table of upstream's that only such a feature would use.
template <Literal Feature, typename Value = uint32_t>
CRADLE_INLINE Value refused_value() {
    refuse<Feature>();
}

} // namespace cradle

// Marks a declaration that has no body. A call that survives optimisation stops the build.
#define CRADLE_REFUSED(feature) __attribute__((error("Cradle does not model " feature)))

// For an SFPU function that is not built in. On this error, a kernel is compiled with upstream's.
#define CRADLE_NOT_BUILT_IN(feature)                                                               \
    CRADLE_REFUSED(feature " without upstream's SFPU functions: set TT_METAL_HOME")
