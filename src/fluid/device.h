/* The solver is a series of passes, each of which works out one plane from some others. A device runs them: the CPU in
 * fluid/kernels.h, or GL in shaders/fluid_pass.frag. Lengths here are in cells. */
#pragma once

#include "fluid/plane.h"

/* What a mask holds for a face: for the pressure, how far it is open; for the velocity, what sets it. */
enum { WHOLLY_OPEN = 64 };
enum { FACE_CLOSED, FACE_HELD, FACE_FREE };

/* Each is followed by its inputs; its masks; its numbers. Those marked * may write over an input. */
#define EACH_KERNEL(DO)                                                                                                \
    DO(advect)   /* field, u, v; ; cells moved at a speed of 1 */                                                      \
    DO(sharpen)  /* field, u, v, the field advected; ; likewise. MacCormack's correction */                            \
    DO(curl)     /* u, v. At the middle of each cell */                                                                \
    DO(confine)  /* * velocity, curl; ; strength */                                                                    \
    DO(lift)     /* * v, dye; ; strength */                                                                            \
    DO(push)     /* * velocity, pressure; faces; share kept, wind, weight of the pressure, greatest speed */           \
    DO(shear)    /* velocity, its last value; faces; their weights, diffusion number */                                \
    DO(spread)   /* dye, its last value; cells; likewise */                                                            \
    DO(inflow)   /* u, v. The net flow into each cell */                                                               \
    DO(guess)    /* inflow; weights x, y; damping. A Jacobi pass from zero */                                          \
    DO(relax)    /* pressure, inflow; weights x, y; damping */                                                         \
    DO(outflow)  /* pressure; weights x, y. What that pressure drives out of each cell */                              \
    DO(residual) /* pressure, inflow; weights x, y */                                                                  \
    DO(coarsen)  /* a plane twice as fine */                                                                           \
    DO(refine)   /* * a plane, and one half as fine to add to it */                                                    \
    DO(blend)    /* * two planes; ; their weights */                                                                   \
    DO(mask)     /* * a plane; cells; scale, offset. Zero in what is solid */                                          \
    DO(flux)     /* dye, velocity; ; cells moved at a speed of 1 */                                                    \
    DO(drift)    /* dye, flux along x, u; ; likewise. The dye moved along x alone, and not squeezed */                 \
    DO(gather)   /* * dye, flux along x, flux along y */

#define KERNEL_NUMBER(name) KERNEL_##name,
typedef enum { EACH_KERNEL(KERNEL_NUMBER) KERNEL_COUNT } Kernel;

enum { PASS_INPUTS = 4, PASS_MASKS = 2, PASS_NUMBERS = 4 };

typedef struct {
    Kernel kernel;
    Plane *out;
    const Rim *rim; /* of what it works out */
    const Plane *in[PASS_INPUTS];
    const Plane *masks[PASS_MASKS];
    float numbers[PASS_NUMBERS];
    Axis axis; /* across which lie the faces that it works out; AXIS_NONE for cells */
} FluidPass;

typedef enum { REDUCE_SUM, REDUCE_DOT, REDUCE_LARGEST, REDUCTION_COUNT } Reduction;

typedef struct Device Device;

struct Device {
    void (*run)(Device *device, const FluidPass *pass);
    /* Over the values within the rim. Only REDUCE_DOT reads the second plane, and REDUCE_LARGEST ignores signs. */
    double (*reduce)(Device *device, Reduction reduction, const Plane *first, const Plane *second, const Rim *rim);
    /* Copy a plane to the device and back. NULL where the device works in the plane's own memory. */
    void (*send)(Device *device, const Plane *plane);
    void (*fetch)(Device *device, Plane *plane);
};

/* Finishes a reduction from its result for each row. */
static inline double device_reduce_rows(Reduction reduction, const float *by_row, int rows) {
    double result = 0;
    for (int y = 0; y < rows; y++)
        result = reduction != REDUCE_LARGEST ? result + by_row[y] : by_row[y] > result ? by_row[y] : result;
    return result;
}
