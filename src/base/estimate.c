#include "base/estimate.h"

#include <math.h>
#include <stdbool.h>

#define CONFIDENCE 0.95
#define WIDEST_T 13.0 /* above the quantile for one degree of freedom */

enum { HALVINGS = 50, AS_GOOD_AS_NORMAL = 2000 };

/* The chance that Student's t lies within that of 0: a finite series in the cosine of an angle. */
static double chance_within(double t, int freedom) {
    double angle = atan(t / sqrt(freedom));
    double cosine = cos(angle);
    bool is_odd = freedom % 2 == 1;
    double term = is_odd ? cosine : 1;
    double sum = 0;
    for (int power = is_odd; power <= freedom - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double t_quantile(int freedom) {
    double low = 0;
    double high = WIDEST_T;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        if (chance_within(middle, freedom < AS_GOOD_AS_NORMAL ? freedom : AS_GOOD_AS_NORMAL) < CONFIDENCE)
            low = middle;
        else
            high = middle;
    }
    return high;
}

Estimate estimate_mean(const double *samples, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += samples[i];
    double mean = sum / count;
    if (count < 2)
        return (Estimate){mean, INFINITY};
    double squares = 0;
    for (int i = 0; i < count; i++)
        squares += (samples[i] - mean) * (samples[i] - mean);
    return (Estimate){mean, t_quantile(count - 1) * sqrt(squares / (count - 1) / count)};
}
