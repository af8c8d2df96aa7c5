/* Wall time, for pacing and measuring. Nothing simulated may depend on it. */
#pragma once

#include <time.h>

/* Seconds since some fixed moment. It never goes backwards. */
double clock_seconds(void);
/* May return early if a signal arrives. */
void clock_sleep(double seconds);
/* Seconds as the system takes them. */
struct timespec clock_moment(double seconds);
