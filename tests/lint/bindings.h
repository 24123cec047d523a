// For clang-tidy: the names that the tests' Metal 2.0 kernels are given.
#pragma once

#ifdef COMPILE_FOR_TRISC
#include "runtime/compute_prelude.h"
#else
#include "runtime/prelude.h"
#endif

// clang-format off
#define WORD ::experimental::RtaArg<uint32_t>{0}
#define PAIR ::experimental::RtaArrayArg<uint32_t, 2>{0}
#define CRADLE_NAMED_ARGS(X)                                                                       \
    X(block, ::experimental::CtaVal<uint32_t>{2})                                                  \
    X(primes, ::experimental::CtaVal<std::array<uint32_t, 3>>{{2, 3, 5}})                          \
    X(first, WORD) X(count, WORD) X(fault, WORD) X(own, WORD) X(shared, WORD)                      \
    X(own_pair, PAIR) X(shared_pair, PAIR)
#define CRADLE_DFB_BINDINGS(X) X(pages, 0) X(in, 1) X(out, 2)
#define CRADLE_TENSOR_BINDINGS(X) X(source, 0, 0) X(target, 0, 0) X(table, 0, 0) X(seen, 4, 0)
#define CRADLE_TENSOR_SEQUENCES(X) X(tables, source, table)
#define CRADLE_SEM_BINDINGS(X) X(ready, 0) X(packed, 1)
#define CRADLE_SCRATCH_BINDINGS(X) X(pad, 0, 64, 0)
// clang-format on
#define CRADLE_COMPILE_TIME_VARARGS 2
#define CRADLE_FIRST_VARARG 0
#define CRADLE_FIRST_COMMON_VARARG 0

#include "runtime/generated.h"
