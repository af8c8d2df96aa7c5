/* A set of tracks that is asked without reading any track, which on a large map is most of the cost of asking. It
 * holds all that were put in, and now and then seems to hold another. */
#pragma once

#include "map/track.h"

enum { SIEVE_ORDER = 15, SIEVE_WORD_BITS = 64, SIEVE_WORDS = (1 << SIEVE_ORDER) / SIEVE_WORD_BITS };

typedef struct {
    uint64_t words[SIEVE_WORDS];
} TrackSieve;

/* Fibonacci hashing. */
static inline uint64_t sieve_bit(const Track *track) {
    return (uint64_t)(uintptr_t)track * 0x9E3779B97F4A7C15U >> (SIEVE_WORD_BITS - SIEVE_ORDER);
}

static inline void sieve_fill(TrackSieve *sieve, const TrackArray *tracks) {
    *sieve = (TrackSieve){{0}};
    array_each(track, tracks)
        sieve->words[sieve_bit(*track) / SIEVE_WORD_BITS] |= (uint64_t)1 << sieve_bit(*track) % SIEVE_WORD_BITS;
}

static inline bool sieve_may_hold(const TrackSieve *sieve, const Track *track) {
    return sieve->words[sieve_bit(track) / SIEVE_WORD_BITS] >> sieve_bit(track) % SIEVE_WORD_BITS & 1;
}
