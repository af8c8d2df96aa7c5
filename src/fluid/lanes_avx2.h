/* For fluid/lanes.h: eight lanes. See fluid/lanes_scalar.h. */
#pragma once

#include <immintrin.h>

INLINE Lanes if_above(Lanes first, Lanes second, Lanes then, Lanes otherwise) {
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(first, second, _CMP_GT_OQ));
}

INLINE Lanes least(Lanes first, Lanes second) {
    return _mm256_min_ps(first, second);
}

INLINE Lanes most(Lanes first, Lanes second) {
    return _mm256_max_ps(first, second);
}

INLINE Lanes magnitude(Lanes value) {
    return (Lanes)((LaneIndices)value & INT32_MAX);
}

INLINE Lanes root(Lanes value) {
    return _mm256_sqrt_ps(value);
}

INLINE LaneIndices truncated(Lanes value) {
    return __builtin_convertvector(value, LaneIndices);
}

INLINE Lanes from_indices(LaneIndices value) {
    return __builtin_convertvector(value, Lanes);
}

INLINE Lanes load_bytes(const uint8_t *bytes) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes)));
}

INLINE Lanes load_pair_sums(const float *values) {
    Lanes sums = _mm256_hadd_ps(load(values), load(values + LANE_COUNT));
    return __builtin_shuffle(sums, (LaneIndices){0, 1, 4, 5, 2, 3, 6, 7});
}

INLINE Lanes load_doubled(const float *values) {
    return __builtin_shuffle(load(values), (LaneIndices){0, 0, 1, 1, 2, 2, 3, 3});
}

INLINE __m128 load_two_pairs(const float *first, const float *second) {
    return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64((const void *)first)), (const void *)second);
}

/* In a smooth flow neighbours mostly come from neighbours. The gather instruction is slow on many processors. */
INLINE void load_pairs_at(const float *values, LaneIndices indices, Lanes pairs[2]) {
    LaneIndices in_a_row = indices == indices[0] + (LaneIndices){0, 1, 2, 3, 4, 5, 6, 7};
    if (_mm256_movemask_ps((Lanes)in_a_row) == UINT8_MAX) {
        pairs[0] = load(values + indices[0]);
        pairs[1] = load(values + indices[0] + 1);
        return;
    }
    Lanes first = _mm256_set_m128(load_two_pairs(values + indices[4], values + indices[5]),
                                  load_two_pairs(values + indices[0], values + indices[1]));
    Lanes second = _mm256_set_m128(load_two_pairs(values + indices[6], values + indices[7]),
                                   load_two_pairs(values + indices[2], values + indices[3]));
    pairs[0] = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0));
    pairs[1] = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1));
}
