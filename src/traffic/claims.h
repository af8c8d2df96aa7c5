/* Claims. A vehicle asks, while it can still stop in comfort, for everything from its reach to the next place where it
 * can stand clear. It gets that only if there is room there, and with it an order against each holder that it meets. */
#pragma once

#include "traffic/traffic.h"

/* The two systems. Revoking takes back claims on closed turns from those who can still stop. */
void claims_revoke(void *context);
void claims_request(void *context);

/* Sets the reach of one that has just come onto the middle of a lane, in a place that ends at `gate`. */
void claims_settle_in(Vehicle *vehicle, double gate);
/* Brings its reach back to `gate`, at which it can stop; or as near that as leaves it, and its queue, standing clear.
 */
void claims_cut_short(Traffic *traffic, Vehicle *vehicle, double gate, Wait why);
