/* For fluid/lanes.h: four lanes, in the compiler's portable vectors. See fluid/lanes_scalar.h. */
#pragma once

INLINE Lanes if_above(Lanes first, Lanes second, Lanes then, Lanes otherwise) {
    LaneIndices holds = first > second;
    return (Lanes)((holds & (LaneIndices)then) | (~holds & (LaneIndices)otherwise));
}

INLINE Lanes least(Lanes first, Lanes second) {
    return if_above(second, first, first, second);
}

INLINE Lanes most(Lanes first, Lanes second) {
    return if_above(first, second, first, second);
}

INLINE Lanes magnitude(Lanes value) {
    return (Lanes)((LaneIndices)value & INT32_MAX);
}

INLINE Lanes root(Lanes value) {
    return (Lanes){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

INLINE LaneIndices truncated(Lanes value) {
    return __builtin_convertvector(value, LaneIndices);
}

INLINE Lanes from_indices(LaneIndices value) {
    return __builtin_convertvector(value, Lanes);
}

INLINE Lanes load_bytes(const uint8_t *bytes) {
    return from_indices((LaneIndices){bytes[0], bytes[1], bytes[2], bytes[3]});
}

INLINE Lanes load_pair_sums(const float *values) {
    return (Lanes){values[0], values[2], values[4], values[6]} + (Lanes){values[1], values[3], values[5], values[7]};
}

INLINE Lanes load_doubled(const float *values) {
    return (Lanes){values[0], values[0], values[1], values[1]};
}

INLINE void load_pairs_at(const float *values, LaneIndices indices, Lanes pairs[2]) {
    for (int i = 0; i < 2; i++, values++)
        pairs[i] = (Lanes){values[indices[0]], values[indices[1]], values[indices[2]], values[indices[3]]};
}
