/* Finding what is near a free body, from rectangles alone and without Chipmunk. */
#pragma once

#include "physics/physics.h"

/* Fills the bout with the rigids that move, and with all that could touch a rigid in this step. It is left empty when
 * nothing needs Chipmunk. */
void nearby_cast(Physics *physics);

typedef struct {
    double margin;  /* m */
    double seconds; /* for which each vehicle is taken to go straight on */
    bool minds_props;
} Wariness;

/* Whether nothing else is, or would come, within the margin of the rigid. */
bool nearby_is_clear(const Physics *physics, const Rigid *rigid, Wariness wariness);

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
Ahead nearby_ahead(Physics *physics, Entity vehicle, Gaze gaze);

/* The vehicle, or else the prop, whose body is nearest to the point; no entity if none is within reach. */
Entity nearby_pick(const Physics *physics, Vec2 point, double reach, bool props);
