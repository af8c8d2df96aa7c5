/* What a few samples say about a mean. */
#pragma once

typedef struct {
    double mean;
    double margin; /* either way, with 95% confidence by Student's t; INFINITY from a single sample */
} Estimate;

Estimate estimate_mean(const double *samples, int count);
