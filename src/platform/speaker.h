/* Sound through SDL: playing a mixer, and decoding WAV files. */
#pragma once

#include "base/error.h"
#include "sound/mixer.h"

typedef struct Speaker Speaker;

/* Renders the mixer on a thread of its own. NULL where there is no device. Close it before the window. */
Speaker *speaker_open(Mixer *mixer, Error *error);
void speaker_close(Speaker *speaker);

/* From any rate, depth and number of channels. It needs no device. On failure there is nothing to free. */
bool wav_decode(const void *bytes, size_t size, Samples *samples, Error *error);
