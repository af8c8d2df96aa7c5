/* What may not be done while roads are under construction, or while retired tracks have traffic. */
#include "traffic/works.h"

#include "map/zones.h"
#include "traffic/courses.h"

#define AT_THE_LINE 0.05 /* m */

static const KeptZones *zones_of(const Traffic *traffic, Track *track) {
    return &track_clearance(traffic->map, track, track->design)->zones;
}

/* A retired lane and the one in its place share a queue, in which claims must still go front to back. */
static Wait queue_ahead_in_zone(const Traffic *traffic, const Stretch *stretch) {
    array_each(order, &stretch->vehicle->orders) {
        const Vehicle *first = traffic_vehicle(traffic, order->first);
        if (first && !first->ending && first->reach < order->first_to && first->reach - order->lead < stretch->clear)
            return (Wait){WAIT_LEADER, first->entity};
    }
    return (Wait){0};
}

static bool bars(const Zone *zone, Place part, double held_to) {
    return zone->from >= held_to && zone->from < part.to && zone->to > part.from && !zone_runs_along(zone);
}

static bool rig_bars_standing(const Traffic *traffic, RigCourse rig, Track *lane, Place part, double held_to) {
    ZoneSpan zones = course_zones(traffic->map, rig.rig, rig.course, lane, lane->design);
    array_each(zone, &zones) {
        Zone own = zone_reversed(zone, NULL, ON_COURSE);
        if (bars(&own, part, held_to))
            return true;
    }
    return false;
}

bool works_bar_standing(const Traffic *traffic, const Vehicle *vehicle, Track *lane, Place part, double held_to,
                        int revision) {
    array_each(kept, zones_of(traffic, lane)) {
        Zone zone = map_zone(traffic->map, *kept);
        if (zone.other->is_wanted && zone.other->revision < revision && bars(&zone, part, held_to))
            return true;
    }
    array_each(sweeper, &track_extras(traffic, lane)->sweepers) {
        const Vehicle *rig = vehicle_of(traffic, sweeper->vehicle);
        const Track *own = rig->legs.items[rig->held - 1].track;
        if (rig != vehicle && own->retired && own->revision < revision &&
            rig_bars_standing(traffic, sweeper_course(traffic, *sweeper), lane, part, held_to))
            return true;
    }
    return false;
}

/* One that is out on the wrong side of a former road is known only to that road's traffic. */
static bool lies_under_pass(const Traffic *traffic, Track *track) {
    if (traffic->map->retired.count == 0)
        return false;
    array_each(zone, zones_of(traffic, track)) {
        const Track *other = traffic->map->tracks.items[zone->other];
        if (other->retired && !entity_equal(other->owner, track->owner) &&
            track_extras(traffic, other)->passers.count > 0)
            return true;
    }
    return false;
}

bool works_bar_entering(const Traffic *traffic, Track *lane) {
    return ecs_has(traffic->map->constructions, lane->owner) || lies_under_pass(traffic, lane);
}

bool works_bar_passing(const Traffic *traffic, Track *lane) {
    if (traffic->map->retired.count == 0)
        return false;
    array_each(zone, zones_of(traffic, lane)) {
        const Track *other = traffic->map->tracks.items[zone->other];
        bool is_in_use = other->is_wanted || (lane->retired && track_state(traffic, other)->holders.count > 0);
        if (is_in_use && !other->is_turn && !entity_equal(other->owner, lane->owner))
            return true;
    }
    return false;
}

Wait works_refusal(Traffic *traffic, const Stretch *stretch) {
    const Map *map = traffic->map;
    const Vehicle *vehicle = stretch->vehicle;
    if (map->retired.count + ecs_count(map->constructions) == 0)
        return (Wait){0};
    Wait wait = map->retired.count > 0 ? queue_ahead_in_zone(traffic, stretch) : (Wait){0};
    if (wait.reason != WAIT_NONE)
        return wait;
    int seniority = works_seniority(traffic, vehicle);
    for (int i = vehicle->held; i <= stretch->last_leg; i++) {
        Track *track = vehicle->legs.items[i].track;
        if ((seniority == INT_MAX && ecs_has(map->constructions, track->owner)) || lies_under_pass(traffic, track))
            return (Wait){.reason = WAIT_WORKS};
    }
    const Leg *last = &vehicle->legs.items[stretch->last_leg];
    Place part = {stretch->clear - last->base, stretch->to - last->base};
    if (map->retired.count > 0 && vehicle->refused_time < LONGEST_WORKS &&
        works_bar_standing(traffic, vehicle, last->track, part, stretch->from - last->base, seniority))
        return (Wait){.reason = WAIT_WORKS};
    return wait;
}

bool works_touch(const Vehicle *vehicle) {
    array_each(leg, &vehicle->legs)
        if (leg->track->retired)
            return true;
    return false;
}

/* A rig's zone belongs to its course, and names no track. */
static bool is_rig_on_retired_tracks(const Vehicle *vehicle) {
    return vehicle->traveller.rig && works_touch(vehicle);
}

bool works_involve(const Vehicle *vehicle, const Rival *rival) {
    return (rival->track && rival->track->retired) || (rival->zone.other && rival->zone.other->retired) ||
           is_rig_on_retired_tracks(vehicle) || is_rig_on_retired_tracks(rival->other);
}

bool works_may_lead(const Stretch *stretch, const Vehicle *other, const Order *leading) {
    const Vehicle *vehicle = stretch->vehicle;
    array_each(order, &vehicle->orders)
        if (entity_equal(order->first, other->entity) && order->from < stretch->from)
            return false;
    return other->odometer < leading->from - AT_THE_LINE || other->odometer <= vehicle->odometer - leading->lead;
}
