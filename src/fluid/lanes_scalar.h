/* For fluid/lanes.h: one lane. This says what the other widths must do. */
#pragma once

INLINE Lanes if_above(Lanes first, Lanes second, Lanes then, Lanes otherwise) {
    return first > second ? then : otherwise;
}

INLINE Lanes least(Lanes first, Lanes second) {
    return first < second ? first : second;
}

INLINE Lanes most(Lanes first, Lanes second) {
    return first > second ? first : second;
}

INLINE Lanes magnitude(Lanes value) {
    return fabsf(value);
}

INLINE Lanes root(Lanes value) {
    return sqrtf(value);
}

INLINE LaneIndices truncated(Lanes value) {
    return (LaneIndices)value;
}

INLINE Lanes from_indices(LaneIndices value) {
    return (Lanes)value;
}

INLINE Lanes load_bytes(const uint8_t *bytes) {
    return *bytes;
}

/* Each lane is the sum of two neighbouring values. */
INLINE Lanes load_pair_sums(const float *values) {
    return values[0] + values[1];
}

/* Each value fills two lanes. */
INLINE Lanes load_doubled(const float *values) {
    return *values;
}

/* The values at those indices, and those just after them. */
INLINE void load_pairs_at(const float *values, LaneIndices indices, Lanes pairs[2]) {
    pairs[0] = values[indices];
    pairs[1] = values[indices + 1];
}
