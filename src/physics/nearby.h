/* Finding what is near a free body, from rectangles alone and without Chipmunk. */
#pragma once

#include "physics/physics.h"

/* Whether any of its body could be in the box, now or within so many seconds. If so, `around` holds it meanwhile. */
bool nearby_may_reach(const Vehicle *vehicle, Box box, double seconds, Box *around);
/* Whether the mover, going straight on for so many seconds, comes within the margin of the other. */
bool nearby_runs_into(const Rigid *mover, double seconds, double margin, const Rigid *other);

typedef void BodyVisitor(void *context, const Rigid *rigid);

/* Every body that may be in the box within so many seconds, on tracks or not. */
void nearby_visit(const Physics *physics, Box box, double seconds, BodyVisitor *visit, void *context);

typedef struct {
    double margin;  /* m */
    double seconds; /* for which each vehicle is taken to go straight on */
    bool minds_props;
} Wariness;

/* Whether nothing else is, or would come, within the margin of the rigid. */
bool nearby_is_clear(const Physics *physics, const Rigid *rigid, Wariness wariness);

/* The vehicle, or else the prop, whose body is nearest to the point; no entity if none is within reach. */
Entity nearby_pick(const Physics *physics, Vec2 point, double reach, bool props);
