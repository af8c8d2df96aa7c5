/* Parking spots. */
#pragma once

#include "paint/painter.h"

/* Those of a road, if it has any. */
void paint_bays(const Painter *painter, Entity entity);
