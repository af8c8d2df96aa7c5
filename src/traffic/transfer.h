/* Moving a vehicle from a retired lane to one in service that lies exactly under it, so that its pose does not change.
 * It then shares no queue with those left behind, so it gets an order against each of them. */
#pragma once

#include "traffic/works.h"

/* False, having done nothing, unless that is safe now. */
bool transfer_try(Traffic *traffic, Vehicle *vehicle, Displacement *displacement);
/* After an edit has changed the zones of its legs: gives it an order against each who shares one with it. */
void transfer_restore_orders(Traffic *traffic, Vehicle *vehicle);
