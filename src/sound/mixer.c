#include "sound/mixer.h"

#include <pthread.h>

#define FADE_SECONDS 0.03     /* of a change in a clip's gain */
#define RECOVERY_SECONDS 0.25 /* of the limiter */
#define SILENCE 1e-5F

enum { BLOCK = 126, ENGINE_VOICES = 2 * MOST_ENGINES, MOST_KEPT_SAMPLES = 48 << 20, MOST_CLIPS = 4096 };

typedef struct {
    char *name; /* NULL once it is forgotten */
    Samples samples;
} Clip;

typedef struct {
    const Clip *clip; /* NULL while the voice is free */
    Cue cue;
    double place; /* among the samples; negative during its delay */
    bool has_begun, is_stopping;
    Stereo gain;
    double dulled;
} ClipVoice;

struct Mixer {
    ARRAY(Clip *) clips;  /* the thread that renders never looks at this list */
    pthread_mutex_t lock; /* over the rest */
    Ear ear;
    double volumes[CHANNEL_COUNT];
    ClipVoice cues[MOST_CUES];
    EngineVoice engines[ENGINE_VOICES];
    double peak; /* lately */
};

Mixer *mixer_create(void) {
    Mixer *mixer = NEW(Mixer);
    pthread_mutex_init(&mixer->lock, NULL);
    mixer->ear.right.x = 1;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        mixer->volumes[channel] = 1;
    return mixer;
}

static void free_clip(Clip *clip) {
    free(clip->name);
    array_free(&clip->samples);
    free(clip);
}

void mixer_free(Mixer *mixer) {
    if (!mixer)
        return;
    array_each(clip, &mixer->clips)
        free_clip(*clip);
    array_free(&mixer->clips);
    pthread_mutex_destroy(&mixer->lock);
    free(mixer);
}

/* No name stands for any. */
static bool is_named(const Clip *clip, const char *name) {
    return !name || (clip->name && strcmp(clip->name, name) == 0);
}

static const Clip *find_clip(const Mixer *mixer, const char *name) {
    array_each(clip, &mixer->clips)
        if (is_named(*clip, name))
            return *clip;
    return NULL;
}

bool mixer_has_clip(const Mixer *mixer, const char *name) {
    return find_clip(mixer, name);
}

/* With `by_force` it is cut off if it is playing. Returns whether it has gone. */
static bool drop_clip(Mixer *mixer, int index, bool by_force) {
    Clip *clip = mixer->clips.items[index];
    bool is_playing = false;
    pthread_mutex_lock(&mixer->lock);
    for (ClipVoice *voice = mixer->cues; voice < mixer->cues + MOST_CUES; voice++) {
        voice->clip = by_force && voice->clip == clip ? NULL : voice->clip;
        is_playing |= voice->clip == clip;
    }
    pthread_mutex_unlock(&mixer->lock);
    if (is_playing)
        return false;
    free_clip(clip);
    array_remove(&mixer->clips, index);
    return true;
}

void mixer_forget_clip(Mixer *mixer, const char *name) {
    for (int i = mixer->clips.count - 1; i >= 0; i--) {
        Clip *clip = mixer->clips.items[i];
        if (clip->name && !is_named(clip, name))
            continue;
        free(clip->name);
        clip->name = NULL;
        drop_clip(mixer, i, false);
    }
}

void mixer_keep_clip(Mixer *mixer, const char *name, Samples *samples) {
    mixer_forget_clip(mixer, name);
    long kept = samples->count;
    array_each(clip, &mixer->clips)
        kept += (*clip)->samples.count;
    while (mixer->clips.count > 0 && (kept > MOST_KEPT_SAMPLES || mixer->clips.count >= MOST_CLIPS)) {
        kept -= mixer->clips.items[0]->samples.count;
        drop_clip(mixer, 0, true);
    }
    Clip *clip = NEW(Clip);
    *clip = (Clip){memory_copy_text(name), *samples};
    *samples = (Samples){0};
    array_push(&mixer->clips, clip);
}

void mixer_play(Mixer *mixer, const char *name, const Cue *cue) {
    const Clip *clip = find_clip(mixer, name);
    pthread_mutex_lock(&mixer->lock);
    ClipVoice *voice = mixer->cues;
    while (voice < mixer->cues + MOST_CUES && voice->clip)
        voice++;
    if (voice < mixer->cues + MOST_CUES)
        *voice = (ClipVoice){clip, *cue, .place = -cue->delay * SAMPLE_RATE * cue->pitch};
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_stop(Mixer *mixer, const char *name) {
    pthread_mutex_lock(&mixer->lock);
    for (ClipVoice *voice = mixer->cues; voice < mixer->cues + MOST_CUES; voice++)
        voice->is_stopping |= voice->clip && is_named(voice->clip, name);
    pthread_mutex_unlock(&mixer->lock);
}

void mixer_set_volume(Mixer *mixer, Channel channel, double volume) {
    pthread_mutex_lock(&mixer->lock);
    mixer->volumes[channel] = volume;
    pthread_mutex_unlock(&mixer->lock);
}

/* The one that it has, or else a fresh one; NULL while all are still fading. */
static EngineVoice *voice_for(Mixer *mixer, uint64_t id) {
    EngineVoice *spare = NULL;
    for (EngineVoice *voice = mixer->engines; voice < mixer->engines + ENGINE_VOICES; voice++) {
        if (engine_voice_is_free(voice))
            spare = voice;
        else if (voice->engine.id == id)
            return voice;
    }
    if (spare)
        *spare = (EngineVoice){.random = {hash_scramble(id)}, .phase = (double)(hash_scramble(id) % 360) * DEGREE};
    return spare;
}

void mixer_listen(Mixer *mixer, const Ear *ear, const Engine *engines, int count) {
    pthread_mutex_lock(&mixer->lock);
    mixer->ear = *ear;
    for (int i = 0; i < ENGINE_VOICES; i++)
        mixer->engines[i].is_wanted = false;
    for (int i = 0; i < count && i < MOST_ENGINES; i++) {
        EngineVoice *voice = voice_for(mixer, engines[i].id);
        if (!voice)
            continue;
        voice->engine = engines[i];
        voice->is_wanted = true;
    }
    pthread_mutex_unlock(&mixer->lock);
}

static double sample_between(const Samples *samples, double place) {
    int index = (int)place;
    double next = index + 1 < samples->count ? samples->items[index + 1] : 0;
    return samples->items[index] + (place - index) * (next - samples->items[index]);
}

static void add_cue(const Mixer *mixer, ClipVoice *voice, Stereo *out, int count) {
    const Cue *cue = &voice->cue;
    const Samples *samples = &voice->clip->samples;
    Hearing hearing =
        cue->reach > 0 ? ear_hear(&mixer->ear, cue->position, (Vec3){0}, cue->reach) : hearing_direct(cue->pan);
    float volume =
        voice->is_stopping ? 0 : (float)(cue->volume * mixer->volumes[cue->channel] * mixer->volumes[CHANNEL_MASTER]);
    Stereo wanted = {volume * hearing.gain.left, volume * hearing.gain.right};
    const float fade = (float)(1 / (FADE_SECONDS * SAMPLE_RATE));
    double share = low_pass_share(hearing.cutoff);
    bool is_silent = voice->gain.left + voice->gain.right < SILENCE && volume == 0;
    voice->gain = voice->has_begun && !is_silent ? voice->gain : wanted;
    for (int i = 0; i < count && voice->place < samples->count; i++) {
        if (voice->place >= 0 && !is_silent) {
            voice->dulled += share * (sample_between(samples, voice->place) - voice->dulled);
            voice->gain.left += fade * (wanted.left - voice->gain.left);
            voice->gain.right += fade * (wanted.right - voice->gain.right);
            out[i].left += (float)voice->dulled * voice->gain.left;
            out[i].right += (float)voice->dulled * voice->gain.right;
        }
        voice->place += cue->pitch;
    }
    voice->has_begun = voice->place > 0;
    if (voice->place >= samples->count || (voice->is_stopping && is_silent))
        voice->clip = NULL;
}

/* Turns everything down at once for a peak that would pass the ceiling, and then slowly up again. */
static void limit(Mixer *mixer, Stereo *out, int count) {
    const double recovery = 1 - 1 / (RECOVERY_SECONDS * SAMPLE_RATE);
    for (int i = 0; i < count; i++) {
        double loudest = greater(fabsf(out[i].left), fabsf(out[i].right));
        mixer->peak = greater(greater(recovery * mixer->peak, loudest), MIXER_CEILING);
        out[i].left *= (float)(MIXER_CEILING / mixer->peak);
        out[i].right *= (float)(MIXER_CEILING / mixer->peak);
    }
}

static void render_block(Mixer *mixer, Stereo *out, int count) {
    double volume = mixer->volumes[CHANNEL_ENGINES] * mixer->volumes[CHANNEL_MASTER];
    memset(out, 0, (size_t)count * sizeof *out);
    for (EngineVoice *voice = mixer->engines; voice < mixer->engines + ENGINE_VOICES; voice++)
        if (voice->gain.left + voice->gain.right >= SILENCE || (voice->is_wanted && volume > 0))
            engine_voice_add(voice, &mixer->ear, volume, out, count);
    for (ClipVoice *voice = mixer->cues; voice < mixer->cues + MOST_CUES; voice++)
        if (voice->clip)
            add_cue(mixer, voice, out, count);
    limit(mixer, out, count);
}

void mixer_render(Mixer *mixer, Stereo *out, int count) {
    for (int done = 0; done < count; done += BLOCK) {
        pthread_mutex_lock(&mixer->lock);
        render_block(mixer, out + done, count - done < BLOCK ? count - done : BLOCK);
        pthread_mutex_unlock(&mixer->lock);
    }
}
