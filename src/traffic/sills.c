#include "traffic/sills.h"

#include "map/places.h"
#include "traffic/holds.h"
#include "traffic/ledger.h"

#define REACTION_TIME 0.5 /* s */
#define PULLING_OUT 3.1   /* m sideways, for a bus to pass a bus */

/* The odometer readings between which the vehicle is on the sill. */
static Place readings_on(const Traffic *traffic, const Sill *sill, const Vehicle *vehicle, double base) {
    Place place = sill_for_body(traffic->map, sill, vehicle->traveller.body);
    return (Place){base + place.from, base + place.to + vehicle->berth};
}

/* One that is on a closing sill already, or has the right to be, must be let out. */
static bool is_within(const Traffic *traffic, const Vehicle *vehicle) {
    array_each(sill, &traffic->map->sills) {
        for (int i = 0; i < vehicle->held && sill->aspect == ASPECT_CLOSING; i++) {
            if (vehicle->legs.items[i].track->id != sill->track)
                continue;
            Place readings = readings_on(traffic, sill, vehicle, vehicle->legs.items[i].base);
            if (readings.from < vehicle->reach && readings.to > vehicle->odometer)
                return true;
        }
    }
    return false;
}

/* So must a queue that stands where such a one has to swing. */
static bool must_be_let_out(const Traffic *traffic, const Vehicle *vehicle) {
    ecs_each(Vehicle, rig, traffic->vehicles) {
        const Vehicle *awaited =
            rig->refusal.reason == WAIT_SWEEP ? traffic_vehicle(traffic, rig->refusal.other) : NULL;
        if (awaited && awaited->legs.count > 0 && vehicle_track(awaited) == vehicle_track(vehicle) &&
            is_within(traffic, rig))
            return true;
    }
    return is_within(traffic, vehicle);
}

/* Whether the stretch comes on to the sill before that reading. */
static bool enters(const Traffic *traffic, const Stretch *stretch, const Sill *sill, double until) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        if (vehicle->legs.items[i].track->id != sill->track)
            continue;
        Place readings = readings_on(traffic, sill, vehicle, vehicle->legs.items[i].base);
        if (readings.to > stretch->from && readings.from < until)
            return true;
    }
    return false;
}

/* How far its axle gets behind a tail. It leaves room to pull out round one that is at a stop. */
static double room_behind(const Vehicle *vehicle, double tail, bool is_stopping) {
    double room = tail_room((Tail){.distance = tail}, vehicle);
    return is_stopping ? lesser(room, tail - holds_stand_off(vehicle, PULLING_OUT)) : room;
}

/* The ledger stands everybody at a gate, but a bus at its stop leaves less room behind it than that. */
static bool stop_takes_room(const Traffic *traffic, const Stretch *stretch) {
    const Leg *leg = &stretch->vehicle->legs.items[stretch->last_leg];
    double tail = INFINITY;
    bool is_stopping = false;
    array_each(holder, &track_state(traffic, leg->track)->holders) {
        const Vehicle *other = vehicle_of(traffic, holder->vehicle);
        if (other == stretch->vehicle)
            break;
        double axle = room_behind(other, tail, is_stopping);
        is_stopping = isfinite(other->stop_line);
        tail = lesser(axle, lesser(other->stop_line, other->hold) - holder->base) - vehicle_tail(other);
    }
    return leg->base + room_behind(stretch->vehicle, tail, is_stopping) < stretch->place;
}

/* A closed one is an obstacle, and further along a lane it can be waited for as any other. */
bool sills_bar(const Traffic *traffic, const Stretch *stretch) {
    array_each(sill, &traffic->map->sills) {
        if (sill->aspect == ASPECT_CLOSED && enters(traffic, stretch, sill, stretch->place))
            return true;
        if (sill->aspect == ASPECT_CLOSING && enters(traffic, stretch, sill, stretch->to) &&
            !must_be_let_out(traffic, stretch->vehicle))
            return true;
    }
    return false;
}

bool sills_lack_room(const Traffic *traffic, const Stretch *stretch) {
    return sills_lie_on(traffic, stretch) && stop_takes_room(traffic, stretch);
}

bool sills_lie_on(const Traffic *traffic, const Stretch *stretch) {
    array_each(sill, &traffic->map->sills)
        if (sill->keeps_clear && enters(traffic, stretch, sill, stretch->to))
            return true;
    return false;
}

/* The soonest that it could stand, in comfort and in nobody's way. */
static double soonest_stand(const Vehicle *vehicle) {
    double stop =
        vehicle->odometer + REACTION_TIME * vehicle->speed + stopping_distance(vehicle->speed, vehicle->manner.braking);
    return lesser(greater(stop, vehicle->clear), vehicle->reach);
}

bool sills_close_lane(const Traffic *traffic, const Track *lane) {
    array_each(sill, &traffic->map->sills)
        if (sill->track == lane->id && sill->aspect == ASPECT_CLOSING && !sill->keeps_clear)
            return true;
    return false;
}

static bool course_is_on_level(const Course *course, int level) {
    array_each(stage, &course->stages)
        if (stage->track->levels[START] == level || stage->track->levels[END] == level)
            return true;
    return false;
}

bool ground_is_swept(const Traffic *traffic, const Slab *slab, int level) {
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        array_each(course, &vehicle->courses) {
            double start = course->line.from;
            Place where;
            if (start <= soonest_stand(vehicle) && course_is_on_level(course, level) &&
                sweep_touches(course_sweep(traffic->map, vehicle->traveller.rig, course), slab, &where) &&
                start + where.to > vehicle->odometer && start + where.from <= soonest_stand(vehicle))
                return true;
        }
    return false;
}

bool sill_is_taken(const Traffic *traffic, const Sill *sill) {
    const TrackState *state = &traffic->tracks.items[sill->track];
    array_each(holder, &state->holders) {
        const Vehicle *vehicle = vehicle_of(traffic, holder->vehicle);
        Place readings = readings_on(traffic, sill, vehicle, holder->base);
        if (vehicle->odometer < readings.to && soonest_stand(vehicle) > readings.from)
            return true;
    }
    array_each(passer, &extras_of(state)->passers)
        if (vehicle_is_passing(vehicle_of(traffic, *passer)))
            return true;
    return false;
}
