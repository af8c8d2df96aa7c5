/* The sound of one vehicle: the harmonics of its engine's firing, and the roar of its tyres. */
#pragma once

#include "sound/tone.h"

enum { ENGINE_HARMONICS = 20 };

typedef struct {
    double idle, top;  /* firings in a second at rest, and at the top of a gear */
    double first_gear; /* m/s at which it changes up; each gear is longer than the last */
    int gears;
    double brightness; /* from 0 to 1: how strong its upper harmonics are */
    double roughness;  /* from 0 to 1: how unevenly it fires */
    double volume, tyres;
} EngineKind;

/* A vehicle as it is now. */
typedef struct {
    uint64_t id;
    EngineKind kind;
    Vec3 position, velocity;
    double load; /* from 0, coasting, to 1 */
} Engine;

/* It glides towards what its engine does. Start from all zeros but the engine. */
typedef struct {
    Engine engine;
    bool is_wanted; /* if not, it fades */
    Stereo gain;
    double rate, load; /* firings in a second, as heard */
    double phase;      /* rad, of half the firing rate */
    double clatter, roar[2], dulled;
    Random random;
} EngineVoice;

/* Adds a few milliseconds of it to `out`. */
void engine_voice_add(EngineVoice *voice, const Ear *ear, double volume, Stereo *out, int count);

static inline bool engine_voice_is_free(const EngineVoice *voice) {
    const float silence = 1e-5F;
    return !voice->is_wanted && voice->gain.left + voice->gain.right < silence;
}
