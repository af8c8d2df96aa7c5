/* Where each vehicle is and where it is going, in terms that outlast the lanes. From these, vehicles are put back when
 * a save's own tracks cannot be used and the map has been derived afresh. */
#pragma once

#include "sim/schemas.h"
#include "traffic/departure.h"
#include "traffic/survey.h"

typedef struct {
    Entity entity;
    Trip trip;
    Pose pose;
    int level;
    double speed;
    Carriageway way; /* that it is on, or is turning into */
    Endpoint goal;
    ARRAY(Stop) stops;       /* yet to be made */
    ARRAY(Carriageway) tour; /* the rest of its route, if it must keep to that */
} Journey;

typedef ARRAY(Journey) Journeys;

extern const Schema JOURNEYS_SCHEMA;

Journeys journeys_note(const Traffic *traffic);
void journeys_free(Journeys *journeys);
/* Each starts as near as it can to where it was, or else waits there for a gap. The tracks must be settled and empty.
 */
void journeys_resume(Traffic *traffic, const Journeys *journeys);
/* After that: those that were on their way to park go on doing so. */
void journeys_resume_parking(Parking *parking, const Journeys *journeys);
