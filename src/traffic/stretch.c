#include "traffic/stretch.h"

#include "traffic/abreast.h"
#include "traffic/courses.h"
#include "traffic/itinerary.h"
#include "traffic/sills.h"

enum { MOST_PLACES_PASSED = 4 };

static Stretch reach_next_place(Traffic *traffic, Vehicle *vehicle, double from, int first_leg, bool insist) {
    Stretch stretch = {.vehicle = vehicle, .from = from, .last_leg = first_leg};
    for (; stretch.last_leg < vehicle->legs.count; stretch.last_leg += 2) {
        Leg leg = vehicle->legs.items[stretch.last_leg];
        const Place *place = vehicle_place_from(traffic, vehicle, leg.track, stretch.from + PAST_GATE - leg.base);
        stretch.clear = place ? leg.base + place->from : INFINITY;
        stretch.to = place ? leg.base + place->to : INFINITY;
        if (!place && stretch.last_leg == vehicle->legs.count - 1)
            itinerary_extend(traffic, vehicle, insist);
        double goal = itinerary_goal_on(vehicle, &vehicle->legs.items[stretch.last_leg]);
        stretch.ending = isfinite(goal) && goal <= stretch.to;
        stretch.to = lesser(stretch.to, goal);
        stretch.clear = lesser(stretch.clear, goal);
        if (isfinite(stretch.to))
            break;
    }
    stretch.place = stretch.clear;
    return stretch;
}

Stretch stretch_beyond(Traffic *traffic, Vehicle *vehicle, double gate) {
    int leg = vehicle->held - 1;
    while (leg + 2 < vehicle->legs.count && vehicle->legs.items[leg + 2].base <= gate)
        leg += 2;
    return reach_next_place(traffic, vehicle, gate, leg, false);
}

static bool course_meets_nobody(Traffic *traffic, const Stretch *stretch) {
    array_each(id, &stretch->course->near) {
        Track *track = traffic->map->tracks.items[*id];
        if (track &&
            course_zones(traffic->map, stretch->vehicle->traveller.rig, stretch->course, track, track->design).count >
                0)
            return false;
    }
    return stretch->course->line.settled <= stretch->course->line.from;
}

static bool crosses_nothing(Traffic *traffic, const Stretch *stretch) {
    const Vehicle *vehicle = stretch->vehicle;
    for (int i = vehicle->held - 1; i <= stretch->last_leg; i++) {
        const Leg *leg = &vehicle->legs.items[i];
        if (leg->track->switched || leg->track->keep_clear || (i < stretch->last_leg && leg->track->next.count > 1))
            return false;
        array_each(kept, leg_zones(traffic, leg)) {
            Zone zone = map_zone(traffic->map, *kept);
            if (stretch_enters(stretch, leg->base, &zone) && zone_bars_standing(&zone))
                return false;
        }
    }
    return !stretch->course || course_meets_nobody(traffic, stretch);
}

void stretch_take_course(Traffic *traffic, Stretch *stretch, bool insist) {
    Vehicle *vehicle = stretch->vehicle;
    for (int tries = 0;; tries++) {
        Course *course = courses_find(traffic, vehicle, stretch->from, stretch->clear, stretch->to);
        stretch->course = course;
        bool runs_on = course->line.to > stretch->to + PAST_GATE && course->clear > stretch->to;
        if (stretch->ending || tries == MOST_PLACES_PASSED ||
            !(runs_on || course_ends_astray(traffic->map, vehicle->traveller.rig, course)))
            return;
        Stretch further = reach_next_place(traffic, vehicle, stretch->to, stretch->last_leg, insist);
        if (!isfinite(further.to))
            return;
        further.from = stretch->from;
        *stretch = further;
    }
}

Stretch stretch_next(Traffic *traffic, Vehicle *vehicle) {
    Stretch stretch = reach_next_place(traffic, vehicle, vehicle->reach, vehicle->held - 1, true);
    if (vehicle->traveller.rig)
        stretch_take_course(traffic, &stretch, true);
    abreast_lay_out(traffic, &stretch);
    if (stretch.course) {
        stretch.clear =
            clamp(stretch.course->line.settled, stretch.clear, greater(stretch.clear, stretch.to - SHORTEST_PLACE));
        stretch.place = stretch.clear;
    }
    stretch.is_free = crosses_nothing(traffic, &stretch) && !sills_lie_on(traffic, &stretch);
    if (stretch.is_free)
        stretch.clear = vehicle->clear;
    return stretch;
}
