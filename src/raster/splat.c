#include "raster/splat.h"

int splat_heaviest(Splat splat) {
    int heaviest = 0;
    for (int layer = 1; layer < SPLAT_LAYERS; layer++)
        if (splat_weight(splat, layer) > splat_weight(splat, heaviest))
            heaviest = layer;
    return heaviest;
}

/* Here and below it is the running sum that is rounded, so the errors do not add up. */
Splat splat_from_weights(const float weights[SPLAT_LAYERS]) {
    Splat splat = 0;
    float sum = 0;
    int given = 0;
    for (int layer = 0; layer < SPLAT_LAYERS; layer++) {
        sum += weights[layer];
        int due = sum < SPLAT_WHOLE ? (int)(2 * sum + 1) / 2 : SPLAT_WHOLE;
        splat += splat_of(layer, due - given);
        given = due;
    }
    return splat;
}

Splat splat_thinned(Splat splat, int kept) {
    Splat thinned = 0;
    int sum = 0;
    int given = 0;
    for (int layer = 0; layer < SPLAT_LAYERS; layer++) {
        sum += splat_weight(splat, layer);
        int due = (sum * kept + SPLAT_WHOLE / 2) / SPLAT_WHOLE;
        thinned += splat_of(layer, due - given);
        given = due;
    }
    return thinned;
}
