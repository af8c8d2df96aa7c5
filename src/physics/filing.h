/* Finding the rigids near a place. A new one is added to what is filed; any other change starts that afresh. */
#pragma once

#include "physics/physics.h"

/* Its bounds, with the room that it may need in a step. */
Box filing_room(const Rigid *rigid);

/* Files all that are not yet. */
void filing_catch_up(Physics *physics);
/* For a rigid that is new, has changed, or is about to go. */
void filing_note_change(Physics *physics, Entity entity);
/* The slots, in order, of all that could come into the box, and of some others. The caller frees it. */
IntArray filing_candidates(const Physics *physics, Box box);
void filing_free(Filing *filing);
