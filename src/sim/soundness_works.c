/* A retired track is freed in the first step in which nobody who is known to be displaced names it. */
#include "sim/soundness.h"

#include "traffic/demand.h"
#include "traffic/works.h"

#define NEVER INT_MAX

static void include(int *first, const Track *track) {
    if (track && track->retired && track->revision < *first)
        *first = track->revision;
}

/* The earliest revision at which any track that it names was retired. */
static int first_retirement(const Map *map, const Vehicle *vehicle) {
    int first = NEVER;
    include(&first, vehicle->route.start.lane);
    include(&first, vehicle->route.goal.lane);
    array_each(step, &vehicle->route.steps)
        include(&first, step_lane(map, step));
    array_each(leg, &vehicle->legs)
        include(&first, leg->track);
    array_each(visit, &vehicle->visits)
        include(&first, visit->track);
    array_each(course, &vehicle->courses)
        array_each(stage, &course->stages)
            include(&first, stage->track);
    return first;
}

static bool source_is_sound(const Traffic *traffic, const Source *source) {
    bool will_forget =
        traffic->works->revision != traffic->map->revision && source->prepared_for != traffic->map->revision;
    return will_forget || first_retirement(traffic->map, &source->first) == NEVER;
}

static bool keeps_only_goal(const Map *map, const Vehicle *vehicle) {
    const Route *route = &vehicle->route;
    return route->steps.count == 1 && route_lane(map, route, 0) == route->goal.lane &&
           route->start.lane == route->goal.lane;
}

bool soundness_of_works(const Traffic *traffic, Error *error) {
    const Works *works = traffic->works;
    bool is_to_meet_edits = works->revision != traffic->map->revision;
    bool sound = true;
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        int first = first_retirement(traffic->map, vehicle);
        sound = sound && (first == NEVER || ecs_has(works->displaced, vehicle->entity) ||
                          (is_to_meet_edits && first > works->revision));
    }
    ecs_each(Vehicle, vehicle, traffic->released)
        sound = sound && (first_retirement(traffic->map, vehicle) == NEVER || is_to_meet_edits ||
                          keeps_only_goal(traffic->map, vehicle) || ecs_has(works->displaced, vehicle->entity));
    array_each(source, &traffic->demand->flows)
        sound = sound && source_is_sound(traffic, source);
    array_each(source, &traffic->demand->orders)
        sound = sound && source_is_sound(traffic, source);
    return sound || error_set(error, "a vehicle is on retired tracks, and nothing knows it");
}
