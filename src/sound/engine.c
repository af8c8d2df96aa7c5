#include "sound/engine.h"

#define ENGINE_REACH 8.0   /* m within which it is at its full volume */
#define GLIDE_SECONDS 0.09 /* enough to bridge the steps of the world */
#define GEAR_RATIO 1.6     /* of the speeds of two neighbouring gears */
#define MOST_OVER_REVVING 1.4
#define TYRE_SPEED 14.0       /* m/s at which tyres have their stated volume */
#define CLATTER_CUTOFF 1400.0 /* Hz */
#define ROAR_CUTOFF 900.0     /* Hz */

/* Firings in a second. */
static double engine_rate(const EngineKind *kind, double speed) {
    double gear_top = kind->first_gear;
    for (int gear = 1; gear < kind->gears && speed > gear_top; gear++)
        gear_top *= GEAR_RATIO;
    return kind->idle + (kind->top - kind->idle) * lesser(speed / gear_top, MOST_OVER_REVVING);
}

/* They are harmonics of half the firing rate. The odd ones come of cylinders that differ. */
static void weigh_harmonics(const EngineVoice *voice, double weights[ENGINE_HARMONICS]) {
    const EngineKind *kind = &voice->engine.kind;
    double roll_off = 0.78 + 0.12 * kind->brightness + 0.06 * voice->load;
    double weight = 1;
    double power = 0;
    for (int i = 0; i < ENGINE_HARMONICS; i++) {
        bool is_heard = (i + 1) * voice->rate < SAMPLE_RATE;
        weights[i] = !is_heard ? 0 : i % 2 == 0 ? 0.6 * kind->roughness * weight : weight;
        power += square(weights[i]);
        weight *= roll_off;
    }
    double level = 0.3 * kind->volume * (0.55 + 0.45 * voice->load) / sqrt(power);
    for (int i = 0; i < ENGINE_HARMONICS; i++)
        weights[i] *= level;
}

/* By sin (n + 1)x = 2 cos x sin nx - sin (n - 1)x. */
static double sum_harmonics(const double weights[ENGINE_HARMONICS], Vec2 turn) {
    double sum = 0;
    double last = 0;
    double sine = turn.y;
    for (int i = 0; i < ENGINE_HARMONICS; i++) {
        sum += weights[i] * sine;
        double next = 2 * turn.x * sine - last;
        last = sine;
        sine = next;
    }
    return sum;
}

/* Returns the gain that it reaches by the end of so many samples. */
static Stereo glide(EngineVoice *voice, Hearing hearing, double volume, int count) {
    double share = 1 - exp(-count / (GLIDE_SECONDS * SAMPLE_RATE));
    double rate = hearing.doppler * engine_rate(&voice->engine.kind, vec3_length(voice->engine.velocity));
    voice->rate += (voice->rate > 0 ? share : 1) * (rate - voice->rate);
    voice->load += share * (voice->engine.load - voice->load);
    return (Stereo){voice->gain.left + (float)(share * (volume * hearing.gain.left - voice->gain.left)),
                    voice->gain.right + (float)(share * (volume * hearing.gain.right - voice->gain.right))};
}

void engine_voice_add(EngineVoice *voice, const Ear *ear, double volume, Stereo *out, int count) {
    const Engine *engine = &voice->engine;
    Hearing hearing = ear_hear(ear, engine->position, engine->velocity, ENGINE_REACH);
    Stereo end = glide(voice, hearing, voice->is_wanted ? volume : 0, count);
    double weights[ENGINE_HARMONICS];
    weigh_harmonics(voice, weights);
    double clatter = 0.3 * engine->kind.volume * engine->kind.roughness * (0.5 + 0.5 * voice->load);
    double roar = 0.6 * engine->kind.tyres * lesser(pow(vec3_length(engine->velocity) / TYRE_SPEED, 1.5), 3);
    const double shares[] = {low_pass_share(CLATTER_CUTOFF), low_pass_share(ROAR_CUTOFF),
                             low_pass_share(hearing.cutoff)};
    double advance = M_PI * voice->rate / SAMPLE_RATE;
    Vec2 turn = vec2_from_angle(voice->phase);
    Vec2 rotation = vec2_from_angle(advance);
    for (int i = 0; i < count; i++) {
        double noise = white_noise(&voice->random);
        voice->clatter += shares[0] * (noise * square(square(turn.x)) - voice->clatter);
        voice->roar[0] += shares[1] * (noise - voice->roar[0]);
        voice->roar[1] += shares[1] * (voice->roar[0] - voice->roar[1]);
        double sample = sum_harmonics(weights, turn) + clatter * voice->clatter + roar * voice->roar[1];
        voice->dulled += shares[2] * (sample - voice->dulled);
        float progress = (float)(i + 1) / (float)count;
        out[i].left += (float)voice->dulled * (voice->gain.left + progress * (end.left - voice->gain.left));
        out[i].right += (float)voice->dulled * (voice->gain.right + progress * (end.right - voice->gain.right));
        turn = vec2_rotate(turn, rotation);
    }
    voice->phase = angle_wrap(voice->phase + count * advance);
    voice->gain = end;
}
