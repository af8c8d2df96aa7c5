/* A cell of a splat map: the weights of its four layers, a byte each, with layer 0 in the lowest. A whole splat's
 * weights sum to SPLAT_WHOLE. Where they sum to less it is a coat, and what lies beneath shows through the rest. */
#pragma once

#include <stdint.h>

enum { SPLAT_LAYERS = 4, SPLAT_WHOLE = 255 };

typedef uint32_t Splat;

static inline int splat_weight(Splat splat, int layer) {
    return (int)(splat >> 8 * layer & 0xFF);
}

static inline Splat splat_of(int layer, int weight) {
    return (Splat)weight << 8 * layer;
}

static inline int splat_total(Splat splat) {
    return splat_weight(splat, 0) + splat_weight(splat, 1) + splat_weight(splat, 2) + splat_weight(splat, 3);
}

/* The first of those that weigh most. */
int splat_heaviest(Splat splat);
/* From shares of SPLAT_WHOLE, rounded so that their sum is kept. */
Splat splat_from_weights(const float weights[SPLAT_LAYERS]);
/* Keeps `kept` parts in SPLAT_WHOLE of it. */
Splat splat_thinned(Splat splat, int kept);

/* The result is whole if either is. */
static inline Splat splat_over(Splat coat, Splat beneath) {
    return coat ? coat + splat_thinned(beneath, SPLAT_WHOLE - splat_total(coat)) : beneath;
}
