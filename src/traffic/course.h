/* A course is a rig's line from one gate to the next, with all the ground that it sweeps on the way. Where an everyday
 * vehicle has the zones of its tracks, a rig has those of its courses, which are found as others come near. */
#pragma once

#include "ecs/ecs.h"
#include "map/line.h"

enum { ON_COURSE = -1 }; /* in place of a BodyId */

/* The zones with one body on a track, or with one course of another rig. */
typedef struct {
    int track; /* its id, or -1 */
    BodyId body;
    Entity vehicle;
    int course;
    int first, count; /* among the survey's zones */
} Meeting;

/* A rig's course that comes near a track. */
typedef struct {
    Entity vehicle;
    int course; /* its number */
} Sweeper;

typedef ARRAY(Sweeper) SweeperArray;

/* A cache: all of it follows from the rest of the course. */
typedef struct {
    Sweep sweep; /* no blocks until it is needed */
    ARRAY(Meeting) meetings;
    ZoneArray zones;
    SweeperArray neighbours; /* other rigs' courses on any of its tracks, but for some that it cannot meet */
    bool knows_neighbours;
} CourseSurvey;

/* Its zones count distance from the line's `from`. */
typedef struct {
    int number; /* among its vehicle's */
    Line line;
    double clear; /* the reading from which it may stand */
    StageArray stages;
    PoseArray trailers; /* at its start, and then at its end */
    IntArray near;      /* the tracks on which it is noted, by id */
    CourseSurvey survey;
} Course;

/* Good until the course is next asked for any. */
typedef struct {
    const Zone *items;
    int count;
} ZoneSpan;

/* `trailers` is NULL where they begin in line. It takes the stages. */
Course course_make(const Map *map, RigId rig, StageArray stages, Place readings, double free_until,
                   const Pose *trailers);
void course_free(Course *course);
/* After the map has changed. */
void course_forget_meetings(Course *course);

const Sweep *course_sweep(const Map *map, RigId rig, Course *course);
/* Whether the rig, at the end of it, is still in the way of everyday vehicles on other tracks. */
bool course_ends_astray(const Map *map, RigId rig, Course *course);
ZoneSpan course_zones(const Map *map, RigId rig, Course *course, Track *track, BodyId body);

typedef struct {
    Entity vehicle;
    RigId rig;
    Course *course;
} RigCourse;

ZoneSpan course_zones_with(const Map *map, RigCourse own, RigCourse other);
