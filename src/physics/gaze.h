/* What the pilot of a free vehicle sees. */
#pragma once

#include "physics/physics.h"

typedef struct {
    bool behind;   /* straight back, and not along the guide */
    bool heedless; /* of what is crossing its way */
    double offset; /* m to the left of the guide */
} Gaze;

typedef struct {
    double gap;       /* from the bumper; OPEN_ROAD for nothing in sight */
    double speed;     /* of what is there, along the way */
    double alignment; /* the cosine of its heading to the way; 0 for a wall or a prop */
} Ahead;

/* What lies in the way of a free vehicle that makes for its guide and follows it. */
Ahead gaze_ahead(Physics *physics, Entity vehicle, Gaze gaze);
