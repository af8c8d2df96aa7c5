#include "traffic/holds.h"

#include "traffic/motion.h"
#include "traffic/obstacles.h"

#define NOSE_TO_PASSER 1.0 /* m */
#define STATION_STEP 1.0   /* m */
#define FIRM_BRAKING 1.3   /* of comfortable braking, up to which a driver stops for one who only wants to pass */
#define LINE_PLAY 1.0      /* m further back that it stops for such a one */

double blockage_side_gap(const Vehicle *vehicle, const Shift *shift, double base, const Blockage *blockage) {
    Band offsets = shift_offsets_beside(shift, base + blockage->from, base + blockage->to);
    return band_gap(body_band(vehicle->traveller.body, offsets, blockage->bend), blockage->band);
}

/* The course on which the rig is off its track's middle as it comes to that reading, or NULL. */
static Course *swinging_course(const Vehicle *vehicle, const Leg *leg, double reading) {
    array_each(course, &vehicle->courses)
        if (reading > course->line.from && reading <= course->line.to)
            return leg->track->is_turn || reading < course->line.settled + vehicle->traveller.body.front ? course
                                                                                                         : NULL;
    return NULL;
}

static double course_touch(const Traffic *traffic, const Vehicle *vehicle, Course *course, Entity obstacle) {
    const Obstruction *obstruction = ecs_get(traffic->obstructions, obstacle);
    double touch = INFINITY;
    array_each(part, &obstruction->parts) {
        Place where;
        if (sweep_touches(course_sweep(traffic->map, vehicle->traveller.rig, course), &part->slab, &where) &&
            course->line.from + where.to > vehicle->odometer)
            touch = lesser(touch, course->line.from + where.from);
    }
    return touch;
}

double blockage_touch(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg, const Blockage *blockage,
                      double *side_gap) {
    double from = leg->base + blockage->from;
    *side_gap = INFINITY;
    Course *course =
        shift_is_centred(&vehicle->shift) && blockage_is_still(blockage) ? swinging_course(vehicle, leg, from) : NULL;
    if (course)
        return course_touch(traffic, vehicle, course, blockage->entity);
    if (leg->base + blockage->to < vehicle->odometer)
        return INFINITY;
    bool is_on_way_back = vehicle_is_passing(vehicle) && from > vehicle->pass.back.start;
    *side_gap = blockage_side_gap(vehicle, is_on_way_back ? &vehicle->pass.back : &vehicle->shift, leg->base, blockage);
    return *side_gap < LEAST_SIDE_GAP ? from - vehicle->traveller.body.front : INFINITY;
}

double holds_stand_off(const Vehicle *vehicle, double width) {
    return PULLED_OUT * shift_shortest(&vehicle->traveller, width) + shift_lag(&vehicle->traveller) + LEAST_GAP;
}

double blockage_line(const Vehicle *vehicle, const Leg *leg, const Blockage *blockage, double touch) {
    double nearest = touch - vehicle->manner.standing_gap;
    if (leg->track->is_turn || blockage->passable_from == NEVER_PASSABLE)
        return nearest;
    double offset = vehicle_is_passing(vehicle) ? vehicle->pass.back.to : vehicle->shift.to;
    double room = vehicle->traveller.body.width / 2 + vehicle->manner.side_gap;
    double to_left = blockage->band.high + room - offset;
    double to_right = offset - blockage->band.low + room;
    /* It counts on going by on the side towards the middle of the road. */
    double width = leg->track->aside == 0 ? greater(to_left, to_right) : leg->track->aside < 0 ? to_left : to_right;
    return lesser(nearest, touch + vehicle->traveller.body.front - holds_stand_off(vehicle, width));
}

/* The reading on its own lane up to which a pass is in the way of the band. */
static double pass_reach(const Vehicle *passer, const Pass *pass, Band band) {
    const Track *lane = vehicle_track(passer);
    double end = pass->back.end + passer->traveller.body.front;
    int steps = (int)((end - pass->back.start) / STATION_STEP);
    for (int step = 1; step < steps; step++) {
        double station = pass->back.start + step * STATION_STEP;
        if (!bands_clash(
                body_band(passer->traveller.body, shift_offsets_beside(&pass->back, station, INFINITY), lane->bend),
                band))
            return station;
    }
    return end;
}

double holds_passer_line(const Vehicle *vehicle, const Leg *leg, Band band, const Vehicle *passer, const Pass *pass) {
    const Leg *theirs = &passer->legs.items[0];
    band = band_on_other(band, leg->track, theirs->track);
    double tail = distance_on_other(vehicle_distance(passer) - passer->traveller.body.back, theirs->track, leg->track);
    if (!bands_clash(band, pass->band) || vehicle->odometer - vehicle->traveller.body.back > leg->base + tail)
        return INFINITY;
    double reach = pass_reach(passer, pass, band);
    if (reach < passer->odometer - passer->traveller.body.back)
        return INFINITY;
    return leg->base + distance_on_other(reach - theirs->base, theirs->track, leg->track) -
           vehicle->traveller.body.front - NOSE_TO_PASSER;
}

/* To stop at that reading would strand one behind it in the middle of a pass. */
static bool leads_a_passer(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg, double line) {
    array_each(holder, &track_state(traffic, leg->track)->holders) {
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        bool is_behind = other->odometer - holder->base < vehicle->odometer - leg->base;
        if (!holder->is_guest && is_behind && vehicle_is_passing(other) &&
            other->pass.back.end + other->traveller.body.front - holder->base >
                line - leg->base - vehicle_tail(vehicle) - other->manner.standing_gap)
            return true;
    }
    return false;
}

Hold holds_by_passers(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg, Band band) {
    Hold hold = {.line = INFINITY};
    array_each(entity, &track_extras(traffic, leg->track)->passers) {
        const Vehicle *passer = vehicle_of(traffic, *entity);
        double line = holds_passer_line(vehicle, leg, band, passer, &passer->pass);
        bool is_firm = vehicle_is_passing(passer);
        bool could_oblige = !vehicle_is_passing(vehicle) &&
                            (line >= vehicle->clear || leg - vehicle->legs.items >= vehicle->held) &&
                            vehicle_can_stop(vehicle, line, FIRM_BRAKING * vehicle->manner.braking);
        line -= is_firm ? 0 : LINE_PLAY;
        if (line < hold.line && (is_firm || (could_oblige && !leads_a_passer(traffic, vehicle, leg, line))))
            hold = (Hold){line, {is_firm ? WAIT_ONCOMING : WAIT_COURTESY, *entity}, is_firm || hold.is_firm};
    }
    return hold;
}

static Hold first_obstacle(const Traffic *traffic, const Vehicle *vehicle, const Leg *leg) {
    array_each(blockage, &track_extras(traffic, leg->track)->blockages) {
        double side_gap;
        double touch = blockage_touch(traffic, vehicle, leg, blockage, &side_gap);
        if (isfinite(touch) && blockage_is_still(blockage))
            return (Hold){blockage_line(vehicle, leg, blockage, touch), {WAIT_OBSTACLE, blockage->entity}, true};
    }
    return (Hold){.line = INFINITY};
}

Room holds_on_stretch(const Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        const TrackState *state = track_state(traffic, leg->track);
        if (!track_is_hindered(state))
            continue;
        Hold hold = first_obstacle(traffic, vehicle, leg);
        if (hold.line >= stretch->place)
            hold = holds_by_passers(traffic, vehicle, leg, home_band(vehicle, leg));
        if (hold.line < stretch->place && (i >= vehicle->held || hold.line >= stretch->from))
            return (Room){hold.wait, leg->track->is_turn ? turn_exit(leg->track) : leg->track};
    }
    return (Room){.full_lane = NULL};
}
