#include "sound/tone.h"

#define RELEASE 0.03 /* s in which it fades at its end, so as not to click */

/* Rounds off a jump of 2 at phase 0, which would otherwise alias: a polynomial band-limited step. */
static double step_correction(double phase, double advance) {
    if (phase < advance)
        return -square(1 - phase / advance);
    return phase > 1 - advance ? square(1 - (1 - phase) / advance) : 0;
}

static double saw(double phase, double advance) {
    return 2 * phase - 1 - step_correction(phase, advance);
}

/* `phase` is from 0 to 1, and grows by `advance` in each sample. */
static double wave_at(Wave wave, double phase, double advance, Random *random) {
    switch (wave) {
    case WAVE_SINE:
        return sin(2 * M_PI * phase);
    case WAVE_TRIANGLE:
        return 4 * fabs(phase - 0.5) - 1;
    case WAVE_SQUARE:
        return saw(phase, advance) - saw(fmod(phase + 0.5, 1), advance);
    case WAVE_SAW:
        return saw(phase, advance);
    default:
        return white_noise(random);
    }
}

static double envelope(const Tone *tone, double time) {
    double swell = time < tone->attack ? time / tone->attack : 1;
    return swell * lesser((tone->seconds - time) / lesser(RELEASE, tone->seconds / 2), 1);
}

void tone_add(Samples *samples, const Tone *tone) {
    int first = (int)lround(tone->start * SAMPLE_RATE);
    int count = (int)lround(tone->seconds * SAMPLE_RATE);
    while (samples->count < first + count)
        array_push(samples, 0);
    Random random = {(uint64_t)first};
    double glide = pow(tone->to / tone->pitch, 1.0 / count);
    double fall = tone->decay > 0 ? exp2(-1 / (tone->decay * SAMPLE_RATE)) : 1;
    double share = tone->cutoff > 0 ? low_pass_share(tone->cutoff) : 1;
    double pitch = tone->pitch;
    double level = tone->volume;
    double phase = 0;
    double filtered[2] = {0};
    for (int i = 0; i < count && level > 1e-7; i++) {
        double time = (double)i / SAMPLE_RATE;
        double waver = tone->vibrato > 0 ? tone->vibrato * sin(2 * M_PI * tone->vibrato_rate * time) : 0;
        double advance = lesser(pitch * (1 + waver) / SAMPLE_RATE, 0.5);
        filtered[0] += share * (wave_at(tone->wave, phase, advance, &random) - filtered[0]);
        filtered[1] += share * (filtered[0] - filtered[1]);
        samples->items[first + i] += (float)(level * envelope(tone, time) * filtered[1]);
        phase += advance - (phase + advance >= 1);
        pitch *= glide;
        level *= fall;
    }
}
