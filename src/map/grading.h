/* How well the lanes of a road lead on along a route. A city's routes have millions of steps but few different
 * gradings, so a step holds only the number of one. */
#pragma once

#include "base/array.h"
#include "base/table.h"
#include "map/profile.h"

enum { NO_WAY_ON = 255 };

/* By lane position: the lane changes still to make soon after entering, or after leaving, the road in that lane. */
typedef struct {
    uint8_t changes_entering[MOST_LANES_ONE_WAY];
    uint8_t changes_leaving[MOST_LANES_ONE_WAY];
} Grading;

/* Start zeroed. */
typedef struct {
    ARRAY(Grading) known;
    Table numbers; /* by digest */
} Gradings;

/* Its place among those known, where it is added if it is new. That moves the rest. */
int gradings_number(Gradings *gradings, const Grading *grading);
void gradings_free(Gradings *gradings);
