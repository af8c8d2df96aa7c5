/* LANE_COUNT floats from neighbouring cells, on which C's arithmetic works. Each function gives a lane the same bits
 * whatever that count is: 1, 4, or 8 for AVX2. */
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

#if LANE_COUNT == 1
typedef float Lanes;
typedef int32_t LaneIndices;
#else
typedef float Lanes __attribute__((vector_size(LANE_COUNT * sizeof(float))));
typedef int32_t LaneIndices __attribute__((vector_size(LANE_COUNT * sizeof(int32_t))));
#endif

INLINE Lanes load(const float *values) {
    Lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

INLINE void store(float *values, Lanes lanes) {
    memcpy(values, &lanes, sizeof lanes);
}

INLINE Lanes all(float value) {
    return value - (Lanes){0};
}

/* 0, 1, 2 and so on. */
INLINE Lanes lane_numbers(void) {
    return load((const float[]){0, 1, 2, 3, 4, 5, 6, 7});
}

#if LANE_COUNT == 1
#include "fluid/lanes_scalar.h"
#elif LANE_COUNT == 4
#include "fluid/lanes_vector.h"
#else
#include "fluid/lanes_avx2.h"
#endif

/* NaN gives `low`. */
INLINE Lanes within(Lanes value, Lanes low, Lanes high) {
    return least(most(value, low), high);
}
