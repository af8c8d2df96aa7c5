/* Random numbers in named streams, so that drawing more from one never changes another. */
#pragma once

#include "base/hash.h"

#include <math.h>

typedef struct {
    uint64_t state;
} Random;

static inline Random random_stream(uint64_t seed, const char *name) {
    return (Random){hash_text(hash_integer(0, seed), name)};
}

static inline uint64_t random_bits(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return hash_scramble(random->state);
}

/* From 0 up to, but not including, 1. */
static inline double random_share(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * random_share(random);
}

static inline int random_below(Random *random, int limit) {
    return (int)(random_share(random) * limit);
}

/* The time to the next event of a Poisson process. */
static inline double random_exponential(Random *random, double mean) {
    return -mean * log(1 - random_share(random));
}
