#include "traffic/rivals.h"

#include "traffic/courses.h"

static bool is_on_the_way(const RivalSearch *search, double base, const Zone *zone) {
    return base + (search->counts_begun ? zone->to : zone->from) >= search->from && base + zone->from < search->to;
}

static void offer(const RivalSearch *search, const Rival *rival) {
    const Vehicle *other = rival->other;
    bool is_planned = search->counts_planned && rival->other_course && !rival->track;
    bool holds = other->odometer - rival->other_base <= rival->zone.other_to &&
                 (is_planned || other->reach - rival->other_base > rival->zone.other_from);
    if (holds && !entity_equal(other->entity, search->vehicle->entity))
        search->visit(search->context, rival);
}

static void offer_holder(const RivalSearch *search, const Track *track, double base, const Zone *zone,
                         const Holder *holder) {
    Vehicle *other = vehicle_of(search->traffic, holder->vehicle);
    offer(search, &(Rival){other, *zone, base, holder->base, track, NULL});
}

static bool is_claimed(const Traffic *traffic, RigCourse course) {
    return vehicle_of(traffic, course.vehicle)->reach > course.course->line.from;
}

static void rigs_on_track(const RivalSearch *search, Track *track, BodyId body, double base) {
    const Traffic *traffic = search->traffic;
    array_each(sweeper, &track_extras(traffic, track)->sweepers) {
        RigCourse rig = sweeper_course(traffic, *sweeper);
        if (!is_claimed(traffic, rig))
            continue;
        ZoneSpan zones = course_zones(traffic->map, rig.rig, rig.course, track, body);
        array_each(zone, &zones) {
            Rival rival = {vehicle_of(traffic, rig.vehicle),
                           zone_reversed(zone, NULL, ON_COURSE),
                           base,
                           rig.course->line.from,
                           track,
                           .other_course = rig.course};
            if (is_on_the_way(search, base, &rival.zone))
                offer(search, &rival);
        }
    }
}

void rivals_on_track(const RivalSearch *search, Track *track, BodyId body, double base) {
    const Traffic *traffic = search->traffic;
    array_each(kept, &track_clearance(traffic->map, track, body)->zones) {
        const HolderArray *holders = &traffic->tracks.items[kept->other].holders;
        if (holders->count == 0)
            continue;
        Zone zone = map_zone(traffic->map, *kept);
        if (!is_on_the_way(search, base, &zone))
            continue;
        array_each(holder, holders)
            if (holder->body == zone.other_body)
                offer_holder(search, track, base, &zone, holder);
    }
    rigs_on_track(search, track, body, base);
}

void rivals_holding(const RivalSearch *search, Course *course, Track *track) {
    array_each(holder, &track_state(search->traffic, track)->holders) {
        if (holder->body == ON_COURSE ||
            (search->matters && !search->matters(search->context, vehicle_of(search->traffic, holder->vehicle))))
            continue;
        ZoneSpan zones =
            course_zones(search->traffic->map, search->vehicle->traveller.rig, course, track, holder->body);
        array_each(zone, &zones)
            if (is_on_the_way(search, course->line.from, zone))
                offer_holder(search, NULL, course->line.from, zone, holder);
    }
}

/* A course is noted on many tracks in a row, so it is most likely among the last found. */
static void add_distinct(SweeperArray *found, Sweeper sweeper) {
    for (int i = found->count - 1; i >= 0; i--)
        if (found->items[i].course == sweeper.course && entity_equal(found->items[i].vehicle, sweeper.vehicle))
            return;
    array_push(found, sweeper);
}

/* False if the two courses can never meet. */
static bool rig_on_course(const RivalSearch *search, Course *course, RigCourse other) {
    const Vehicle *vehicle = search->vehicle;
    if (!search->counts_planned && !is_claimed(search->traffic, other))
        return true;
    ZoneSpan zones =
        course_zones_with(search->traffic->map, (RigCourse){vehicle->entity, vehicle->traveller.rig, course}, other);
    array_each(zone, &zones)
        if (is_on_the_way(search, course->line.from, zone))
            offer(search, &(Rival){vehicle_of(search->traffic, other.vehicle), *zone, course->line.from,
                                   other.course->line.from, .other_course = other.course});
    return zones.count > 0;
}

static SweeperArray *neighbours_of(const RivalSearch *search, Course *course) {
    SweeperArray *neighbours = &course->survey.neighbours;
    if (course->survey.knows_neighbours)
        return neighbours;
    array_clear(neighbours);
    array_each(id, &course->near)
        array_each(sweeper, &extras_of(&search->traffic->tracks.items[*id])->sweepers)
            if (!entity_equal(sweeper->vehicle, search->vehicle->entity))
                add_distinct(neighbours, *sweeper);
    course->survey.knows_neighbours = true;
    return neighbours;
}

void rivals_among_rigs(const RivalSearch *search, Course *course) {
    SweeperArray *neighbours = neighbours_of(search, course);
    int kept = 0;
    array_each(sweeper, neighbours)
        if (rig_on_course(search, course, sweeper_course(search->traffic, *sweeper)))
            neighbours->items[kept++] = *sweeper;
    neighbours->count = kept;
}

void rivals_on_course(const RivalSearch *search, Course *course) {
    const Traffic *traffic = search->traffic;
    array_each(id, &course->near)
        if (traffic->tracks.items[*id].holders.count > 0 && traffic->map->tracks.items[*id])
            rivals_holding(search, course, traffic->map->tracks.items[*id]);
    rivals_among_rigs(search, course);
}
