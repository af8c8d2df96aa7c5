/* The kernels for AVX2. Elsewhere than on x86, or with another compiler than GCC, they are plain vectors again. */
#if defined(__x86_64__) && !defined(__clang__)
#pragma GCC target("avx2")
#define LANE_COUNT 8
#else
#define LANE_COUNT 4
#endif
#define KERNELS AVX2_KERNELS
#include "fluid/kernels.h"
