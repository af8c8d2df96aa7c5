/* What holds a vehicle up in the middle of its lane: obstacles, and oncoming vehicles that are out to pass. */
#pragma once

#include "traffic/room.h"

typedef struct {
    double line; /* an odometer reading; INFINITY for none */
    Wait wait;
    bool is_firm; /* it is not just a courtesy */
} Hold;

static inline bool blockage_is_still(const Blockage *blockage) {
    return blockage->passable_from < INFINITY;
}

/* The gap beside a blockage on a leg's track, as it would go by with that shift. */
double blockage_side_gap(const Vehicle *vehicle, const Shift *shift, double base, const Blockage *blockage);
/* The odometer reading at which it would touch the blockage; INFINITY if it gets by, and then `side_gap` is set. */
double blockage_touch(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg, const Blockage *blockage,
                      double *side_gap);
/* How far short of something, from its axle, it must stop in order to pull out by that width. */
double holds_stand_off(const Vehicle *vehicle, double width);
/* Where it waits for a blockage that it would touch at that reading. */
double blockage_line(const Vehicle *vehicle, const Leg *leg, const Blockage *blockage, double touch);

/* Where one that takes `band` of a leg's lane must wait for an oncoming passer; INFINITY if that is out of its way. */
double holds_passer_line(const Vehicle *vehicle, const Leg *leg, Band band, const Vehicle *passer, const Pass *pass);
/* The first such line on the leg that binds it. */
Hold holds_by_passers(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg, Band band);
/* What would keep it from getting clear, if it claimed the stretch. */
Room holds_on_stretch(const Traffic *traffic, const Stretch *stretch);

/* What it takes of the leg's track when it is not passing. */
static inline Band home_band(const Vehicle *vehicle, const Leg *leg) {
    if (vehicle->manner.weaves && !vehicle_is_passing(vehicle))
        return leg->band;
    double offset = vehicle_is_passing(vehicle) ? vehicle->pass.back.to : vehicle->shift.to;
    return body_band(vehicle->traveller.body, (Band){offset, offset}, leg->track->bend);
}
