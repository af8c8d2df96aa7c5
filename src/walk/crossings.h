/* When a walker steps off the kerb. A script judges each chance, within limits that keep both sides moving. */
#pragma once

#include "walk/walking.h"

enum { MOST_CLAIM_POINTS = 8 };

/* The line from a kerb to the next place where one can stand clear. */
typedef struct {
    Vec2 points[MOST_CLAIM_POINTS];
    int count;     /* 0 when no kerb is near */
    double before; /* m from the walker to its start */
    double length;
    int level;
} Claim;

/* What it is on, or is within a few paces of. */
Claim walker_claim(const Walker *walker);
void crossings_decide(Walking *walking);
