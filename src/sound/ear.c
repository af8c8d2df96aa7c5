#include "sound/ear.h"

#define SPEED_OF_SOUND 343.0   /* m/s */
#define FASTEST_APPROACH 150.0 /* m/s */
#define WIDEST_PAN 0.85
#define BRIGHTEST 18000.0     /* Hz */
#define DULLING_DISTANCE 80.0 /* m, at which the cutoff has halved */

/* The power is the same wherever it is panned. */
Hearing hearing_direct(double pan) {
    double angle = (pan + 1) * M_PI_4;
    return (Hearing){{(float)cos(angle), (float)sin(angle)}, 1, INFINITY};
}

Hearing ear_hear(const Ear *ear, Vec3 position, Vec3 velocity, double reach) {
    Vec3 offset = vec3_subtract(position, ear->position);
    Vec3 direction = vec3_unit(offset);
    double distance = vec3_length(offset);
    float loudness = (float)(reach / greater(distance, reach));
    Stereo panned = hearing_direct(WIDEST_PAN * vec3_dot(direction, ear->right)).gain;
    double approach = clamp(-vec3_dot(velocity, direction), -FASTEST_APPROACH, FASTEST_APPROACH);
    return (Hearing){.gain = {loudness * panned.left, loudness * panned.right},
                     .doppler = SPEED_OF_SOUND / (SPEED_OF_SOUND - approach),
                     .cutoff = BRIGHTEST / (1 + distance / DULLING_DISTANCE)};
}
