/* Writes WAV files of 16-bit stereo. The caller checks the file for errors. */
#pragma once

#include "sound/ear.h"

#include <stdio.h>

#define LONGEST_WAV 21600.0 /* s; its sizes have 32 bits */

void wav_write_header(FILE *file, long frames);
void wav_write_frames(FILE *file, const Stereo *frames, int count);
