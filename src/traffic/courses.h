/* A rig's courses, kept in step with its legs, and noted on the tracks that they come near. */
#pragma once

#include "traffic/traffic.h"

/* The course in the middle of a lane for one that comes onto it at `odometer`. It is not yet the vehicle's. */
Course courses_opening(const Traffic *traffic, const Vehicle *vehicle, Stage lane, double gate);
/* Takes the course. */
void courses_add(Traffic *traffic, Vehicle *vehicle, Course course);
/* Plans on, as far as its legs can be laid out without a change of lane, until they reach beyond that reading. */
void courses_plan(Traffic *traffic, Vehicle *vehicle, double until);
/* The one that runs from this reading, or through it, to `to`; it is planned if need be. */
Course *courses_find(Traffic *traffic, Vehicle *vehicle, double from, double clear, double to);
/* Drops those that begin at the reading or later. */
void courses_drop_from(Traffic *traffic, Vehicle *vehicle, double from);
/* Drops those that it has driven. */
void courses_advance(Traffic *traffic, Vehicle *vehicle);
void courses_meet_map(Traffic *traffic);

static inline RigCourse sweeper_course(const Traffic *traffic, Sweeper sweeper) {
    const Vehicle *vehicle = vehicle_of(traffic, sweeper.vehicle);
    Course *course = vehicle->courses.items;
    while (course->number != sweeper.course)
        course++;
    return (RigCourse){sweeper.vehicle, vehicle->traveller.rig, course};
}
