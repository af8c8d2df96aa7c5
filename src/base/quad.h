/* Four floats that the processor works on at once. Each gives the bits that the same arithmetic on one float would. */
#pragma once

#include <stdint.h>
#include <string.h>

typedef float Quad __attribute__((vector_size(16)));
/* What comparing two gives: all ones where it holds, and zero where it does not. */
typedef int32_t QuadMask __attribute__((vector_size(16)));

static inline Quad quad_load(const float *numbers) {
    Quad quad;
    memcpy(&quad, numbers, sizeof quad);
    return quad;
}

static inline Quad quad_abs(Quad quad) {
    return (Quad)((QuadMask)quad & INT32_MAX);
}

/* Where either is NaN, it is the second. */
static inline Quad quad_greater(Quad first, Quad second) {
    QuadMask is_first = first > second;
    return (Quad)(((QuadMask)first & is_first) | ((QuadMask)second & ~is_first));
}

static inline float quad_greatest(Quad quad) {
    quad = quad_greater(quad, (Quad){quad[2], quad[3], quad[0], quad[1]});
    return quad_greater(quad, (Quad){quad[1], quad[0], quad[3], quad[2]})[0];
}

/* A bit for each that holds, the first lowest. */
static inline unsigned quad_bits(QuadMask mask) {
#ifdef __SSE__
    return (unsigned)__builtin_ia32_movmskps((Quad)mask);
#else
    mask &= (QuadMask){1, 2, 4, 8};
    return (unsigned)(mask[0] | mask[1] | mask[2] | mask[3]);
#endif
}
