/* The kernels for the vectors that every 64-bit processor has: SSE2 or NEON. */
#define LANE_COUNT 4
#define KERNELS VECTOR_KERNELS
#include "fluid/kernels.h"
