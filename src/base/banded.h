/* Least squares in which each equation names only unknowns that lie close together. */
#pragma once

#include "base/array.h"

enum { BANDED_WIDTH = 14 };

/* The normal equations. Start zeroed. */
typedef struct {
    int size;
    DoubleArray rows; /* BANDED_WIDTH to a row, from the diagonal rightwards */
    DoubleArray sums; /* the right-hand side, and then the solution */
} Banded;

void banded_begin(Banded *system, int size);
/* Asks that the `count` unknowns from `first` on, times their factors, add up to `value`. Those out of range are 0. */
void banded_add(Banded *system, int first, const double *factors, int count, double value, double weight);
/* Every unknown must have been named. The solution is good until the next begin. */
const double *banded_solve(Banded *system);
void banded_free(Banded *system);
