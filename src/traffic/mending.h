/* Mending routes after an edit. A route keeps all that is still there, and finds a way across each gap. One on retired
 * tracks keeps to its old route until it holds a lane in service. */
#pragma once

#include "traffic/works.h"

/* At once after the edit: the least that makes the route safe to follow. */
void mending_begin(Traffic *traffic, Vehicle *vehicle);
/* Mends the route if it needs that, and either `may_search` or it cannot wait. True when it searched. */
bool mending_continue(Traffic *traffic, Vehicle *vehicle, bool may_search, Displacement *displacement);
/* For one that holds a lane in service. Its leg may still have the step of the retired lane that it has just left. */
void mend_route(Traffic *traffic, Vehicle *vehicle);
/* Whether one on a retired lane could keep to its way if it were at that spot instead. */
bool mending_leads_on(Traffic *traffic, Vehicle *vehicle, Spot spot);
/* For one that is off its tracks. */
void mending_keep_only_goal(Traffic *traffic, Vehicle *vehicle);
