#include "base/threads.h"

#ifdef _OPENMP
#include <omp.h>

int threads_processors(void) {
    return omp_get_num_procs();
}

int threads_in_use(void) {
    return omp_get_max_threads();
}

void threads_use(int count) {
    omp_set_num_threads(count);
}
#else
int threads_processors(void) {
    return 1;
}

int threads_in_use(void) {
    return 1;
}

void threads_use(int count) {
    (void)count;
}
#endif
