/* Sounds that are made once and then played: each is a sum of tones. */
#pragma once

#include "base/random.h"
#include "sound/ear.h"

#define LONGEST_CLIP 180.0 /* s */

/* Mono, at SAMPLE_RATE, from -1 to 1. */
typedef ARRAY(float) Samples;

typedef enum { WAVE_SINE, WAVE_TRIANGLE, WAVE_SQUARE, WAVE_SAW, WAVE_NOISE } Wave;

typedef struct {
    Wave wave;
    double pitch, to;      /* Hz, at its start and at its end */
    double start, seconds; /* within the sound */
    double attack;         /* s that it takes to swell */
    double decay;          /* s in which it falls to a half; 0 to hold */
    double vibrato;        /* the share by which its pitch wavers */
    double vibrato_rate;   /* Hz */
    double cutoff;         /* Hz, above which it is dulled; 0 for none */
    double volume;
} Tone;

/* Lengthens the samples if need be. */
void tone_add(Samples *samples, const Tone *tone);

static inline double white_noise(Random *random) {
    return 2 * random_share(random) - 1;
}
