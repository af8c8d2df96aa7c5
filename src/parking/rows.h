/* Laying a row of bays along a road. A bay is kept only if a car can get in and out with both its neighbours there. */
#pragma once

#include "parking/site.h"

/* Appends to `own`, whose earlier rows it keeps clear of. */
void row_lay(Site *site, const Road *road, const BayRow *wanted, RoadBays *own);
