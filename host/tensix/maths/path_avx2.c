/* The inner loops, for AVX2. */
#include "host/tensix/maths/path.h"

#ifdef __x86_64__
#include <immintrin.h>

#define PATH maths_avx2
#define LANES 8
#define TARGET __attribute__((target("avx2,fma")))
#define NATIVE_MAX(a, b) _mm256_max_epi32((__m256i)(a), (__m256i)(b))
#define NATIVE_MIN(a, b) _mm256_min_epi32((__m256i)(a), (__m256i)(b))
#include "host/tensix/maths/path_body.h"
#endif
