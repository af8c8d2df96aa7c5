#include "traffic/course.h"

#include "map/places.h"
#include "map/rig_fit.h"
#include "map/zones.h"

#define TAIL_SEEN 2.0 /* m beyond its length for which a rig is still seen from a track that it has left */

Course course_make(const Map *map, RigId rig, StageArray stages, Place readings, double free_until,
                   const Pose *trailers) {
    Course course = {.stages = stages, .clear = readings.from};
    LineQuery query = {map_rig(map, rig), &stages, readings.from, readings.to, free_until, trailers};
    course.line = line_plan(map, &query);
    int count = query.rig->trailers.count;
    if (count > 0) {
        array_resize(&course.trailers, 2 * count);
        if (trailers)
            memcpy(course.trailers.items, trailers, (size_t)count * sizeof *trailers);
        else
            rig_straighten(query.rig, path_pose(&course.line.path, 0, 0), course.trailers.items);
    }
    course_sweep(map, rig, &course);
    return course;
}

void course_free(Course *course) {
    line_free(&course->line);
    array_free(&course->stages);
    array_free(&course->trailers);
    array_free(&course->near);
    sweep_free(&course->survey.sweep);
    array_free(&course->survey.meetings);
    array_free(&course->survey.zones);
    array_free(&course->survey.neighbours);
}

void course_forget_meetings(Course *course) {
    array_clear(&course->survey.meetings);
    array_clear(&course->survey.zones);
}

const Sweep *course_sweep(const Map *map, RigId rig, Course *course) {
    if (course->survey.sweep.blocks.count > 0)
        return &course->survey.sweep;
    int count = course->trailers.count / 2;
    Pose *at_end =
        count > 0 ? memcpy(course->trailers.items + count, course->trailers.items, (size_t)count * sizeof(Pose)) : NULL;
    course->survey.sweep = line_sweep(&course->line, map_rig(map, rig), at_end);
    return &course->survey.sweep;
}

static ZoneSpan span_of(const Course *course, const Meeting *meeting) {
    return meeting->count > 0 ? (ZoneSpan){course->survey.zones.items + meeting->first, meeting->count} : (ZoneSpan){0};
}

static const Meeting *known_meeting(const Course *course, const Meeting *wanted) {
    array_each(known, &course->survey.meetings)
        if (known->track == wanted->track && known->body == wanted->body && known->course == wanted->course &&
            entity_equal(known->vehicle, wanted->vehicle))
            return known;
    return NULL;
}

static ZoneSpan keep_meeting(Course *course, Meeting meeting) {
    meeting.count = course->survey.zones.count - meeting.first;
    array_push(&course->survey.meetings, meeting);
    return span_of(course, &meeting);
}

static bool stage_overlaps(const Course *course, const Stage *stage, double from, double to) {
    bool begins_before = stage == course->stages.items || stage->base <= course->line.from + to + CELL_LENGTH;
    bool ends_after = stage == &array_last(&course->stages) || stage[1].base >= course->line.from + from - CELL_LENGTH;
    return begins_before && ends_after;
}

/* A course may run on to a bridge, so only the part of it that is in a zone counts. */
static bool is_level_with(const Map *map, const Course *course, double from, double to, const Track *track) {
    array_each(stage, &course->stages)
        if (stage_overlaps(course, stage, from, to) && tracks_share_a_level(map, stage->track, track))
            return true;
    return false;
}

static bool are_level(const Map *map, const Course *own, const Course *other, const Zone *zone) {
    array_each(stage, &other->stages)
        if (stage_overlaps(other, stage, zone->other_from, zone->other_to) &&
            is_level_with(map, own, zone->from, zone->to, stage->track))
            return true;
    return false;
}

ZoneSpan course_zones(const Map *map, RigId rig, Course *course, Track *track, BodyId body) {
    Meeting meeting = {.track = track->id, .body = body, .first = course->survey.zones.count};
    const Meeting *known = known_meeting(course, &meeting);
    if (known)
        return span_of(course, known);
    rig_find_zones(map, course_sweep(map, rig, course), &course->stages, course->line.from, track, body,
                   &course->survey.zones);
    ZoneArray *zones = &course->survey.zones;
    for (int i = zones->count - 1; i >= meeting.first; i--)
        if (!is_level_with(map, course, zones->items[i].from, zones->items[i].to, track))
            array_remove(zones, i);
    return keep_meeting(course, meeting);
}

bool course_ends_astray(const Map *map, RigId rig, Course *course) {
    const Line *line = &course->line;
    if (line->settled < line->to - SHORTEST_PLACE)
        return false;
    const Track *lane = array_last(&course->stages).track;
    array_each(other, &map_road(map, lane->owner)->lanes) {
        ZoneSpan zones = *other == lane ? (ZoneSpan){0} : course_zones(map, rig, course, *other, (*other)->design);
        array_each(zone, &zones)
            if (line->from + zone->to > line->to)
                return true;
    }
    return false;
}

/* One follows the other while the other's tail is on a track that they share. */
static Chain chain_to(const Course *behind, const Course *ahead) {
    array_each(own, &behind->stages)
        array_each(other, &ahead->stages) {
            if (own->track != other->track)
                continue;
            int more = 0;
            while (own + more < &array_last(&behind->stages) && other + more < &array_last(&ahead->stages) &&
                   own[more + 1].track == other[more + 1].track)
                more++;
            double end = other[more].base + other[more].track->path.length + ahead->survey.sweep.body.back + TAIL_SEEN;
            return (Chain){.exists = true,
                           .offset = (ahead->line.from - other->base) - (behind->line.from - own->base),
                           .before = other->base + ahead->survey.sweep.body.back - ahead->line.from - CELL_LENGTH,
                           .after = end - ahead->line.from};
        }
    return (Chain){0};
}

static Meeting meeting_with(RigCourse own, RigCourse other) {
    return (Meeting){-1, ON_COURSE, other.vehicle, other.course->number, .first = own.course->survey.zones.count};
}

/* Adds them to `zones`, as the first has them. */
static void find_zones_between(const Map *map, const Course *first, const Course *second, ZoneArray *zones) {
    int count = zones->count;
    sweep_find_zones(&first->survey.sweep, &second->survey.sweep, chain_to(first, second), chain_to(second, first),
                     zones);
    for (int i = zones->count - 1; i >= count; i--)
        if (!are_level(map, first, second, &zones->items[i]))
            array_remove(zones, i);
}

static void reverse_from(ZoneArray *zones, int first) {
    for (int i = first; i < zones->count; i++)
        zones->items[i] = zone_reversed(&zones->items[i], NULL, 0);
}

/* They are always found from the same side, so that either rig can take them from the other. */
static void meet(const Map *map, RigCourse own, RigCourse other) {
    ZoneArray *zones = &own.course->survey.zones;
    int count = zones->count;
    Meeting wanted = meeting_with(other, own);
    const Meeting *theirs = known_meeting(other.course, &wanted);
    if (!theirs && own.vehicle.index < other.vehicle.index) {
        find_zones_between(map, own.course, other.course, zones);
        return;
    }
    if (!theirs)
        find_zones_between(map, other.course, own.course, zones);
    for (int i = 0; theirs && i < theirs->count; i++)
        array_push(zones, other.course->survey.zones.items[theirs->first + i]);
    reverse_from(zones, count);
}

ZoneSpan course_zones_with(const Map *map, RigCourse own, RigCourse other) {
    const Sweep *first = course_sweep(map, own.rig, own.course);
    const Sweep *second = course_sweep(map, other.rig, other.course);
    if (!box_overlaps(first->bounds, second->bounds))
        return (ZoneSpan){0};
    Meeting meeting = meeting_with(own, other);
    const Meeting *known = known_meeting(own.course, &meeting);
    if (known)
        return span_of(own.course, known);
    meet(map, own, other);
    return keep_meeting(own.course, meeting);
}
