#include "fluid/cpu.h"

#include "base/threads.h"
#include "fluid/fluid.h"

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

enum { LEAST_SHARED_CELLS = 16000 }; /* for fewer, waking the threads takes longer than the work */

/* Thin dye decays into denormal numbers, on which an x86 is a hundred times slower. */
static unsigned flush_denormals(void) {
#ifdef __x86_64__
    unsigned before = _mm_getcsr();
    _mm_setcsr(before | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    return before;
#else
    return 0;
#endif
}

static void restore_denormals(unsigned before __attribute__((unused))) {
#ifdef __x86_64__
    _mm_setcsr(before);
#endif
}

static int count_bands(const Rim *rim) {
    return rim->columns * rim->rows >= LEAST_SHARED_CELLS ? threads_in_use() : 1;
}

typedef struct {
    const CpuKernels *kernels;
    const FluidPass *pass;
} PassJob;

static void run_rows(void *context, int first, int end) {
    const PassJob *job = context;
    const FluidPass *pass = job->pass;
    unsigned before = flush_denormals();
    for (int y = first; y < end; y++) {
        job->kernels->passes[pass->kernel](pass, y);
        plane_fill_row_ends(pass->out, pass->rim, y);
    }
    restore_denormals(before);
}

static void run(Device *device, const FluidPass *pass) {
    threads_split(pass->rim->rows, count_bands(pass->rim), run_rows, &(PassJob){((CpuDevice *)device)->kernels, pass});
    plane_fill_outer_rows(pass->out, pass->rim);
}

typedef struct {
    const CpuKernels *kernels;
    Reduction reduction;
    const Plane *first, *second;
    int columns;
    float *by_row;
} ReductionJob;

static void reduce_rows(void *context, int first, int end) {
    const ReductionJob *job = context;
    unsigned before = flush_denormals();
    for (int y = first; y < end; y++)
        job->by_row[y] = job->kernels->reductions[job->reduction](plane_at(job->first, 0, y),
                                                                  plane_at(job->second, 0, y), job->columns);
    restore_denormals(before);
}

/* The rows are added in order, whichever threads summed them. */
static double reduce(Device *device, Reduction reduction, const Plane *first, const Plane *second, const Rim *rim) {
    float by_row[FLUID_LONGEST_SIDE + 1];
    memset(by_row, 0, (size_t)rim->rows * sizeof *by_row);
    ReductionJob job = {((CpuDevice *)device)->kernels, reduction, first, second, rim->columns, by_row};
    threads_split(rim->rows, count_bands(rim), reduce_rows, &job);
    return device_reduce_rows(reduction, by_row, rim->rows);
}

CpuBuild cpu_best_build(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return CPU_AVX2;
#endif
    return CPU_VECTOR;
}

CpuDevice cpu_device(CpuBuild build) {
    const CpuKernels *const builds[] = {&SCALAR_KERNELS, &VECTOR_KERNELS, &AVX2_KERNELS};
    return (CpuDevice){{.run = run, .reduce = reduce}, builds[build]};
}
