/* Keeping the bays in step with the map. */
#pragma once

#include "parking/parking.h"

/* Lays out afresh the roads that have changed, or that lie near a change. A bay that is still where it was keeps its
 * holder; the holder of any other is left with none. */
void layout_refresh(Parking *parking);
