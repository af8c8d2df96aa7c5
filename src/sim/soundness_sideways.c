/* Courses, and what else a vehicle has on tracks beside its own. */
#include "sim/soundness.h"

#include "traffic/visits.h"

#define OVERRUN 100.0 /* m by which a course may reach beyond its tracks */

static bool course_is_sound(const Rig *rig, const Course *course) {
    const Line *line = &course->line;
    if (course->stages.count == 0 || course->trailers.count != 2 * rig->trailers.count)
        return false;
    const Stage *last = &array_last(&course->stages);
    bool sound = line->from > course->stages.items[0].base - OVERRUN &&
                 line->to < last->base + last->track->path.length + OVERRUN &&
                 line->path.length < 2 * (line->to - line->from) + OVERRUN && line->knots.items[0] < OVERRUN &&
                 array_last(&line->knots) < line->path.length + OVERRUN;
    for (int i = 1; i < line->knots.count; i++)
        sound = sound && line->knots.items[i] > line->knots.items[i - 1];
    for (const Stage *stage = course->stages.items; stage < last; stage++)
        sound = sound && fabs(stage->base + stage->track->path.length - stage[1].base) < OVERRUN;
    return sound;
}

static bool courses_are_sound(const Map *map, const Vehicle *vehicle) {
    if (!vehicle->traveller.rig) {
        bool is_on_course = false;
        array_each(leg, &vehicle->legs)
            is_on_course = is_on_course || leg->body == ON_COURSE;
        return vehicle->courses.count == 0 && !is_on_course;
    }
    const Rig *rig = map_rig(map, vehicle->traveller.rig);
    bool sound = vehicle->courses.count > 0 && vehicle->trailers.count == rig->trailers.count;
    int number = 0;
    array_each(course, &vehicle->courses) {
        sound =
            sound && course_is_sound(rig, course) && course->number > number && course->number <= vehicle->courses_made;
        number = course->number;
    }
    return sound;
}

/* Whether its course will take it off the track again. */
static bool sweeper_is_sound(const Traffic *traffic, Sweeper sweeper, int track) {
    array_each(course, &vehicle_of(traffic, sweeper.vehicle)->courses)
        array_each(near, &course->near)
            if (course->number == sweeper.course && *near == track)
                return true;
    return false;
}

/* Likewise for its visit. */
static bool passer_is_sound(const Vehicle *passer, int track) {
    array_each(visit, &passer->visits)
        if (visit->track->id == track && visit_is_oncoming(passer, visit))
            return true;
    return false;
}

static bool track_state_is_sound(const Traffic *traffic, int track) {
    const TrackState *state = &traffic->tracks.items[track];
    bool sound = true;
    array_each(sweeper, &extras_of(state)->sweepers)
        sound = sound && sweeper_is_sound(traffic, *sweeper, track);
    array_each(passer, &extras_of(state)->passers)
        sound = sound && passer_is_sound(vehicle_of(traffic, *passer), track);
    array_each(holder, &state->holders)
        sound = sound && (holder->body != ON_COURSE || vehicle_of(traffic, holder->vehicle)->traveller.rig);
    return sound;
}

bool soundness_of_sideways(const Traffic *traffic, Error *error) {
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        bool sound = courses_are_sound(traffic->map, vehicle);
        array_each(visit, &vehicle->visits)
            sound = sound && (isfinite(visit->until) || !visit->track->is_turn);
        if (!sound)
            return error_set(error, "vehicle %llu does not fit its course", (unsigned long long)vehicle->trip.id);
    }
    for (int track = 0; track < traffic->tracks.count; track++)
        if (!track_state_is_sound(traffic, track))
            return error_set(error, "a track is swept or passed on by a vehicle that is not there");
    return true;
}
