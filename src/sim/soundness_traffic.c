#include "sim/soundness.h"

#include "traffic/demand.h"
#include "traffic/holders.h"
#include "traffic/visits.h"

#define SLACK 1e-3    /* m */
#define OVERRUN 100.0 /* m by which a vehicle may be off either end of its track */

enum { MOST_LEGS = 100000 };

static bool build_is_sound(const Traffic *traffic, const Vehicle *vehicle) {
    RigId rig = vehicle->traveller.rig;
    const Manner *manner = &vehicle->manner;
    return vehicle->trailers.count <= (rig ? map_rig(traffic->map, rig)->trailers.count : 0) &&
           lesser(lesser(manner->acceleration, manner->braking), manner->bend_acceleration) > 0.01 &&
           lesser(vehicle->traveller.top_speed, manner->speed_factor) > 0.01 && vehicle->traveller.body.front > 0;
}

/* So a distance on one has its match on the other. */
static bool are_cut_alike(const Track *one, const Track *other) {
    return one->path.segments.count == other->path.segments.count;
}

static bool route_is_sound(const Map *map, const Route *route) {
    return route->steps.count > 0 && route->start.lane && route->goal.lane &&
           are_cut_alike(route->goal.lane, route_last_lane(map, route));
}

static bool follows(const Leg *leg, const Leg *before) {
    const TrackArray *ways = leg->track->is_turn ? &leg->track->previous : &before->track->next;
    return leg->track->is_turn != before->track->is_turn &&
           ways->items[0] == (leg->track->is_turn ? before->track : leg->track) &&
           fabs(leg->base - leg_end(before)) < SLACK;
}

static bool leg_is_sound(const Traffic *traffic, const Vehicle *vehicle, int index) {
    const Leg *leg = &vehicle->legs.items[index];
    const TrackState *state = track_state(traffic, leg->track);
    const HolderArray *queue = index < vehicle->held ? &state->holders : &state->expected;
    bool is_queued = index < vehicle->held || leg->track->is_turn;
    bool is_last = !leg->track->is_turn && leg->step == vehicle->route.steps.count - 1;
    return (index == 0 || follows(leg, leg - 1)) && leg->step < vehicle->route.steps.count - leg->track->is_turn &&
           (!is_last || are_cut_alike(leg->track, vehicle->route.goal.lane)) &&
           (!is_queued || holders_find(queue, vehicle->entity, leg->base) >= 0);
}

static bool vehicle_is_sound(const Traffic *traffic, const Vehicle *vehicle) {
    if (!build_is_sound(traffic, vehicle) || !route_is_sound(traffic->map, &vehicle->route) || vehicle->held < 1 ||
        vehicle->held > vehicle->legs.count || vehicle->legs.count > MOST_LEGS || vehicle->speed < 0)
        return false;
    const Leg *last_held = &vehicle->legs.items[vehicle->held - 1];
    const Leg *last = &array_last(&vehicle->legs);
    bool sound = !last_held->track->is_turn && !last->track->is_turn && last->step >= 0 &&
                 vehicle_distance(vehicle) > -OVERRUN && vehicle->odometer < leg_end(vehicle->legs.items) + OVERRUN &&
                 vehicle->reach < leg_end(last_held) + SLACK && vehicle->odometer < leg_end(last_held) + SLACK;
    for (int i = 0; i < vehicle->legs.count; i++)
        sound = sound && leg_is_sound(traffic, vehicle, i);
    array_each(visit, &vehicle->visits)
        sound = sound && (isfinite(visit->until) || entity_equal(visit->track->owner, vehicle_track(vehicle)->owner)) &&
                (visit_is_oncoming(vehicle, visit) ||
                 holders_find(&track_state(traffic, visit->track)->holders, vehicle->entity, AS_GUEST) >= 0);
    return sound;
}

static long queue_places_of(const Vehicle *vehicle) {
    long places = vehicle->held;
    array_each(visit, &vehicle->visits)
        places += !visit_is_oncoming(vehicle, visit);
    for (int i = vehicle->held; i < vehicle->legs.count; i++)
        places += vehicle->legs.items[i].track->is_turn;
    return places;
}

static bool source_is_sound(const Traffic *traffic, const Source *source) {
    const Vehicle *first = &source->first;
    const Route *route = &first->route;
    return !source->prepared_for ||
           (source->waiting.count > 0 && build_is_sound(traffic, first) &&
            first->visits.count + first->courses.count == 0 && first->held <= 1 &&
            (route->steps.count == 0 || (route_is_sound(traffic->map, route) &&
                                         lanes_run_together(route->start.lane, route_lane(traffic->map, route, 0)))));
}

bool soundness_of_released(const Traffic *traffic, Error *error) {
    array_each(entity, &traffic->released->members.entities) {
        const Vehicle *vehicle = ecs_get(traffic->released, *entity);
        if (!entity_equal(vehicle->entity, *entity) || traffic_vehicle(traffic, *entity) || vehicle->legs.count > 0 ||
            vehicle->held > 0 || vehicle->visits.count + vehicle->courses.count > 0 ||
            !build_is_sound(traffic, vehicle))
            return error_set(error, "a vehicle is both on its tracks and off them");
    }
    return true;
}

/* Every vehicle is in the queues that it should be in, and the queues hold no more than that. */
static bool vehicles_are_sound(const Traffic *traffic, Error *error) {
    const Map *map = traffic->map;
    long places = 0;
    array_each(entity, &traffic->vehicles->members.entities) {
        const Vehicle *vehicle = vehicle_of(traffic, *entity);
        if (!entity_equal(vehicle->entity, *entity) || !vehicle_is_sound(traffic, vehicle) || map_road(map, *entity) ||
            map_node(map, *entity) || map_junction(map, *entity) || ecs_has(map->areas, *entity))
            return error_set(error, "vehicle %llu does not fit its tracks", (unsigned long long)vehicle->trip.id);
        places += queue_places_of(vehicle);
    }
    array_each(state, &traffic->tracks)
        places -= state->holders.count + state->expected.count;
    return places == 0 || error_set(error, "a track is held by a vehicle that is not coming");
}

bool soundness_of_traffic(const Traffic *traffic, Error *error) {
    if (traffic->tracks.count != traffic->map->tracks.count)
        return error_set(error, "its traffic is not on its tracks");
    array_each(junction, &traffic->alarms->members.entities)
        if (!map_junction(traffic->map, *junction))
            return error_set(error, "an alarm is on no junction");
    ecs_each(Vehicle, vehicle, traffic->released)
        if (!route_is_sound(traffic->map, &vehicle->route))
            return error_set(error, "a vehicle has no goal");
    bool sound = true;
    array_each(source, &traffic->demand->flows)
        sound = sound && source_is_sound(traffic, source);
    array_each(source, &traffic->demand->orders)
        sound = sound && source_is_sound(traffic, source);
    return sound ? vehicles_are_sound(traffic, error) : error_set(error, "one who waits to start has no way to go");
}
