/* What a car that parks does in each step, stage by stage. */
#pragma once

#include "parking/parking.h"

/* Before claims are asked for. */
void stage_think(Parking *parking, Parker *parker);
/* After traffic has moved. */
void stage_move(Parking *parking, Parker *parker);
