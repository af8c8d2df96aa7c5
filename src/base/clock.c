#include "base/clock.h"

#include <math.h>

static const double NANOSECONDS_PER_SECOND = 1e9;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS_PER_SECOND;
}

struct timespec clock_moment(double seconds) {
    return (struct timespec){.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * NANOSECONDS_PER_SECOND)};
}

void clock_sleep(double seconds) {
    if (!(seconds > 0))
        return;
    struct timespec duration = clock_moment(seconds);
    nanosleep(&duration, NULL);
}
