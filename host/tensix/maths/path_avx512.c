/* The inner loops, for AVX-512. */
#include "host/tensix/maths/path.h"

#ifdef __x86_64__
#include <immintrin.h>

#define PATH maths_avx512
#define LANES 16
#define TARGET __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,fma")))
#define NATIVE_MAX(a, b) _mm512_max_epi32((__m512i)(a), (__m512i)(b))
#define NATIVE_MIN(a, b) _mm512_min_epi32((__m512i)(a), (__m512i)(b))
#include "host/tensix/maths/path_body.h"
#endif
