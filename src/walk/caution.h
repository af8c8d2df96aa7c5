/* Drivers and walkers mind each other here. It is all worked out afresh in each step, from where bodies are. */
#pragma once

#include "walk/walking.h"

/* After the drivers have decided: holds each short of walkers and their claims, and tells walkers of its shadow. */
void caution_drivers(Walking *walking);
