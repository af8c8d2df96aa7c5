/* Choosing the few bodies that Chipmunk must move in a step. */
#pragma once

#include "physics/physics.h"

/* Fills the bout with the rigids that move, and with all that could touch a rigid in this step. It is left empty when
 * nothing needs Chipmunk. */
void casting_fill_bout(Physics *physics);
