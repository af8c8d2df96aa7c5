#include "traffic/courses.h"

#include "map/rig_fit.h"
#include "traffic/stretch.h"
#include "traffic/works.h"

#define EDIT_REACH 8.0         /* m from a sweep within which a new track may matter to it */
#define END_OF_LANE 30.0       /* m */
#define LONGEST_NARROWS 1000.0 /* m */
#define SAME_READING 1e-6      /* m */
#define SHORTEST_COURSE 0.01   /* m */

static void forget_neighbours(const Traffic *traffic, const Vehicle *vehicle, Course *course) {
    course->survey.knows_neighbours = false;
    array_each(id, &course->near)
        array_each(sweeper, &extras_of(&traffic->tracks.items[*id])->sweepers)
            if (!entity_equal(sweeper->vehicle, vehicle->entity))
                sweeper_course(traffic, *sweeper).course->survey.knows_neighbours = false;
}

static void note(Traffic *traffic, const Vehicle *vehicle, Course *course) {
    TrackArray near =
        tracks_near_sweep(traffic->map, course_sweep(traffic->map, vehicle->traveller.rig, course), &course->stages);
    array_each(track, &near) {
        array_push(&course->near, (*track)->id);
        array_push(&extras_to_change(track_state(traffic, *track))->sweepers,
                   (Sweeper){vehicle->entity, course->number});
    }
    array_free(&near);
    forget_neighbours(traffic, vehicle, course);
}

static void forget(Traffic *traffic, const Vehicle *vehicle, Course *course) {
    forget_neighbours(traffic, vehicle, course);
    array_each(id, &course->near) {
        SweeperArray *sweepers = &extras_to_change(&traffic->tracks.items[*id])->sweepers;
        for (int i = sweepers->count - 1; i >= 0; i--)
            if (entity_equal(sweepers->items[i].vehicle, vehicle->entity) &&
                sweepers->items[i].course == course->number)
                array_remove(sweepers, i);
    }
    array_clear(&course->near);
}

static void drop(Traffic *traffic, Vehicle *vehicle, int index) {
    forget(traffic, vehicle, &vehicle->courses.items[index]);
    course_free(&vehicle->courses.items[index]);
    array_remove(&vehicle->courses, index);
}

Course courses_opening(const Traffic *traffic, const Vehicle *vehicle, Stage lane, double gate) {
    StageArray stages = {0};
    array_push(&stages, lane);
    const Rig *rig = map_rig(traffic->map, vehicle->traveller.rig);
    Pose trailers[MOST_TRAILERS];
    rig_lay_along(rig, &lane.track->path, vehicle->odometer - lane.base, trailers);
    Place readings = {vehicle->odometer, greater(gate, vehicle->odometer + SHORTEST_COURSE)};
    return course_make(traffic->map, vehicle->traveller.rig, stages, readings, readings.from, trailers);
}

void courses_add(Traffic *traffic, Vehicle *vehicle, Course course) {
    course.number = ++vehicle->courses_made;
    course_forget_meetings(&course);
    note(traffic, vehicle, &course);
    array_push(&vehicle->courses, course);
    vehicle->bends_known_until = -INFINITY;
}

static void plan_next(Traffic *traffic, Vehicle *vehicle, double clear, double to) {
    const Course *last = &array_last(&vehicle->courses);
    Place readings = {last->line.to, greater(to, last->line.to + SHORTEST_COURSE)};
    StageArray stages = {0};
    array_each(leg, &vehicle->legs)
        if (leg_end(leg) >= readings.from - SAME_READING && leg->base <= readings.to)
            array_push(&stages, (Stage){leg->track, leg->base});
    const Pose *trailers = last->trailers.count > 0 ? last->trailers.items + last->trailers.count / 2 : NULL;
    Course course =
        course_make(traffic->map, vehicle->traveller.rig, stages, readings, clear + SETTLING_ROOM, trailers);
    course.clear = clamp(course.line.settled, clear, greater(clear, to - SHORTEST_PLACE));
    courses_add(traffic, vehicle, course);
}

/* A lane of several places has narrows between them, and two rigs must see each other from its two ends. */
static bool plans_far_enough(const Vehicle *vehicle, double until) {
    const Course *last = &array_last(&vehicle->courses);
    const Stage *lane = &array_last(&last->stages);
    bool ends_midway = lane->base + lane->track->path.length - last->line.to > END_OF_LANE;
    return last->line.to >= until + (ends_midway ? LONGEST_NARROWS : 0);
}

void courses_plan(Traffic *traffic, Vehicle *vehicle, double until) {
    while (!plans_far_enough(vehicle, until)) {
        Stretch stretch = stretch_beyond(traffic, vehicle, array_last(&vehicle->courses).line.to);
        if (!isfinite(stretch.to) || stretch.to <= stretch.from + SAME_READING)
            return;
        stretch_take_course(traffic, &stretch, false);
    }
}

Course *courses_find(Traffic *traffic, Vehicle *vehicle, double from, double clear, double to) {
    array_each(course, &vehicle->courses)
        if (course->line.from <= from + SHORTEST_COURSE && course->line.to >= to - SAME_READING &&
            course->line.to > from)
            return course;
    courses_drop_from(traffic, vehicle, from);
    plan_next(traffic, vehicle, clear, to);
    return &array_last(&vehicle->courses);
}

void courses_drop_from(Traffic *traffic, Vehicle *vehicle, double from) {
    while (vehicle->courses.count > isfinite(from) && array_last(&vehicle->courses).line.from >= from - SAME_READING)
        drop(traffic, vehicle, vehicle->courses.count - 1);
}

void courses_advance(Traffic *traffic, Vehicle *vehicle) {
    while (vehicle->courses.count > 1 &&
           vehicle->courses.items[0].line.to < lesser(vehicle->odometer, vehicle->reach - SHORTEST_COURSE))
        drop(traffic, vehicle, 0);
}

static bool is_near_edit(const Traffic *traffic, const Vehicle *vehicle, Course *course, const TrackArray *edited) {
    const Map *map = traffic->map;
    array_each(id, &course->near)
        if (!map->tracks.items[*id] || map->tracks.items[*id]->revision > traffic->works->revision)
            return true;
    Box reach = box_grow(course_sweep(map, vehicle->traveller.rig, course)->bounds, EDIT_REACH);
    array_each(track, edited)
        if (box_overlaps((*track)->bounds, reach))
            return true;
    return false;
}

void courses_meet_map(Traffic *traffic) {
    TrackArray edited = map_tracks_edited_since(traffic->map, traffic->works->revision);
    ecs_each(Vehicle, vehicle, traffic->vehicles)
        array_each(course, &vehicle->courses) {
            if (!is_near_edit(traffic, vehicle, course, &edited))
                continue;
            forget(traffic, vehicle, course);
            course_forget_meetings(course);
            note(traffic, vehicle, course);
        }
    array_free(&edited);
}
