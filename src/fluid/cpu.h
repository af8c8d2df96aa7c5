/* The device that is always there. Every build of its kernels gives the same bits, on any number of threads. */
#pragma once

#include "fluid/device.h"

typedef enum { CPU_SCALAR, CPU_VECTOR, CPU_AVX2 } CpuBuild;

/* One build's kernels. Each works on one row. */
typedef struct {
    void (*passes[KERNEL_COUNT])(const FluidPass *pass, int y);
    float (*reductions[REDUCTION_COUNT])(const float *first, const float *second, int count);
} CpuKernels;

extern const CpuKernels SCALAR_KERNELS, VECTOR_KERNELS, AVX2_KERNELS;

typedef struct {
    Device device;
    const CpuKernels *kernels;
} CpuDevice;

/* The fastest that this processor can run. It can run all before that too. */
CpuBuild cpu_best_build(void);
CpuDevice cpu_device(CpuBuild build);
