/* The kernels for one cell at a time, against which the others are tested and timed. */
#define LANE_COUNT 1
#define KERNELS SCALAR_KERNELS
#include "fluid/kernels.h"
