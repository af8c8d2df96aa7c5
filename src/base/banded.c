#include "base/banded.h"

static double *row_of(const Banded *system, int index) {
    return system->rows.items + (size_t)index * BANDED_WIDTH;
}

void banded_begin(Banded *system, int size) {
    system->size = size;
    array_resize(&system->rows, size * BANDED_WIDTH);
    array_resize(&system->sums, size);
    memset(system->rows.items, 0, (size_t)system->rows.count * sizeof(double));
    memset(system->sums.items, 0, (size_t)size * sizeof(double));
}

void banded_add(Banded *system, int first, const double *factors, int count, double value, double weight) {
    int end = first + count < system->size ? count : system->size - first;
    for (int i = first < 0 ? -first : 0; i < end; i++) {
        system->sums.items[first + i] += weight * factors[i] * value;
        for (int j = i; j < end; j++)
            row_of(system, first + i)[j - i] += weight * factors[i] * factors[j];
    }
}

/* Gaussian elimination, which needs no pivoting because the matrix is positive definite. */
const double *banded_solve(Banded *system) {
    double *sums = system->sums.items;
    for (int i = 0; i < system->size; i++) {
        const double *row = row_of(system, i);
        for (int below = 1; below < BANDED_WIDTH && i + below < system->size; below++) {
            double share = row[below] / row[0];
            if (share == 0)
                continue;
            for (int column = below; column < BANDED_WIDTH; column++)
                row_of(system, i + below)[column - below] -= share * row[column];
            sums[i + below] -= share * sums[i];
        }
    }
    for (int i = system->size - 1; i >= 0; i--) {
        const double *row = row_of(system, i);
        for (int column = 1; column < BANDED_WIDTH && i + column < system->size; column++)
            sums[i] -= row[column] * sums[i + column];
        sums[i] /= row[0];
    }
    return sums;
}

void banded_free(Banded *system) {
    array_free(&system->rows);
    array_free(&system->sums);
}
