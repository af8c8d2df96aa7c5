/* byway run --sound: what would be heard of a run, as a WAV file. */
#pragma once

#include "app/display.h"

typedef struct {
    Scripts *scripts;
    Screen screen; /* with no window: it is only where the ear is */
    Mixer *mixer;
    FILE *file;
} Taping;

/* For a run of so many steps. The file stays the caller's. */
Taping taping_begin(Scripts *scripts, const Options *options, long steps, FILE *file);
/* After each step. */
void taping_hear(Taping *taping);
void taping_end(Taping *taping);
