/* Adds engines and clips together, as an ear hears them, and keeps the sum from clipping. It needs no device. One
 * thread may render while another does all the rest. */
#pragma once

#include "sound/engine.h"

#define MIXER_CEILING 0.9 /* that no sample passes */

enum { MOST_ENGINES = 24, MOST_CUES = 96 };

typedef enum { CHANNEL_EFFECTS, CHANNEL_ENGINES, CHANNEL_NATURE, CHANNEL_MUSIC, CHANNEL_MASTER, CHANNEL_COUNT } Channel;

typedef struct Mixer Mixer;

/* One playing of a clip. */
typedef struct {
    Channel channel;
    double volume;
    double pitch; /* 2 is an octave up, and half as long */
    double delay; /* s */
    double reach; /* m within which it is at its full volume; 0 if it has no place */
    Vec3 position;
    double pan; /* if it has no place */
} Cue;

/* Every volume is 1. */
Mixer *mixer_create(void);
void mixer_free(Mixer *mixer);

bool mixer_has_clip(const Mixer *mixer, const char *name);
/* Takes the samples. The oldest clips are forgotten when there are too many. */
void mixer_keep_clip(Mixer *mixer, const char *name, Samples *samples);
/* With no name, all of them. What is playing plays to its end. */
void mixer_forget_clip(Mixer *mixer, const char *name);

/* Nothing is played if the clip is unknown, or too many are playing. */
void mixer_play(Mixer *mixer, const char *name, const Cue *cue);
/* Fades out every playing of a clip; with no name, of all. */
void mixer_stop(Mixer *mixer, const char *name);
void mixer_set_volume(Mixer *mixer, Channel channel, double volume);
/* These engines, up to MOST_ENGINES, run until the next call. */
void mixer_listen(Mixer *mixer, const Ear *ear, const Engine *engines, int count);

void mixer_render(Mixer *mixer, Stereo *out, int count);
