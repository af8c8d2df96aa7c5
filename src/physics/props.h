/* Cones, barrels and the like. One at rest costs nothing but the obstacle that it is to traffic. */
#pragma once

#include "physics/physics.h"

/* Adds the kind, or replaces the one of its name, also in props already placed. Returns its index. */
int props_define_kind(Physics *physics, const PropKind *kind);
/* `pose` is that of its centre. */
Entity props_place(Physics *physics, int kind, Pose pose, int level);
/* Stands it where it was placed. False, with nothing changed, while anything is or is about to be there. */
bool props_restore(Physics *physics, Entity entity);
void props_remove(Physics *physics, Entity entity);
