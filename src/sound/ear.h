/* What becomes of a sound on its way to the listener. */
#pragma once

#include "base/vec3.h"

enum { SAMPLE_RATE = 44100 };

typedef struct {
    float left, right;
} Stereo;

typedef struct {
    Vec3 position;
    Vec3 right; /* a unit vector */
} Ear;

typedef struct {
    Stereo gain;
    double doppler; /* the pitch that is heard, over that which is made */
    double cutoff;  /* Hz, above which the air has dulled it */
} Hearing;

/* A source is at its full volume within `reach`, and beyond that falls by 6 dB for each doubling of the distance. */
Hearing ear_hear(const Ear *ear, Vec3 position, Vec3 velocity, double reach);
/* Of a sound that has no place. `pan` is from -1, the left, to 1. */
Hearing hearing_direct(double pan);

/* The share of the way to its input that a one-pole low-pass filter goes in each sample. */
static inline double low_pass_share(double cutoff) {
    return 1 - exp(-2 * M_PI * cutoff / SAMPLE_RATE);
}
