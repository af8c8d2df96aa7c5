/* 64-bit digests for tables, seeds and the state of a world. Not for security. */
#pragma once

#include <stdint.h>
#include <string.h>

/* The SplitMix64 finaliser: each bit of the input flips about half of the output. */
static inline uint64_t hash_scramble(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t hash_integer(uint64_t hash, uint64_t value) {
    return hash_scramble(hash + 0x9E3779B97F4A7C15U + hash_scramble(value));
}

static inline uint64_t hash_number(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_integer(hash, bits);
}

static inline uint64_t hash_text(uint64_t hash, const char *text) {
    for (; *text; text++)
        hash = hash_integer(hash, (unsigned char)*text);
    return hash;
}
