#include "map/zones.h"

#include "map/derive.h"
#include "map/places.h"
#include "map/sweep.h"

#define LONGEST_CHAIN 30.0  /* m between the end of one track and the start of another that a body could span */
#define SELF_TOUCH_TURN 2.0 /* rad that a path must bend before it can come back to itself */

enum { DEEPEST_CHAIN = 6, ZONE_WORK = 2 };

Clearance *zones_clearance_of(Track *track, BodyId body) {
    bool is_first = track->clearances.capacity == 0;
    if (is_first && body == 0)
        array_borrow(&track->clearances, &track->first_body);
    array_make_room(&track->clearances, body + 1 - track->clearances.count);
    while (track->clearances.count <= body)
        array_push(&track->clearances, NULL);
    if (!track->clearances.items[body])
        track->clearances.items[body] = is_first ? &track->first_clearance : NEW(Clearance);
    return track->clearances.items[body];
}

static void forget_places(Track *track, BodyId body) {
    track->clearances.items[body]->places_known = false;
    track->change_room = -1;
}

static void search_chain(const Track *from, const Track *to, Chain so_far, double budget, int depth, Chain *best) {
    so_far.offset += from->path.length;
    so_far.forks = so_far.forks || from->next.count > 1;
    for (int i = 0; i < from->next.count + from->former_next.count; i++) {
        bool is_former = i >= from->next.count;
        const Track *next = is_former ? from->former_next.items[i - from->next.count] : from->next.items[i];
        so_far.forks = so_far.forks || is_former;
        if (next == to && (!best->exists || so_far.offset < best->offset))
            *best = so_far;
        if (next != to && depth < DEEPEST_CHAIN && next->path.length < budget)
            search_chain(next, to, so_far, budget - next->path.length, depth + 1, best);
    }
}

Chain chain_between(const Track *from, Body follower, const Track *to, Body leader) {
    Chain best = {.exists = from == to};
    if (from != to)
        search_chain(from, to, (Chain){.exists = true}, lesser(follower.front + leader.back + 2, LONGEST_CHAIN), 0,
                     &best);
    return best;
}

static bool attached_to(const Track *turn, const Map *map, const Track *other) {
    if (!turn->is_turn)
        return false;
    if (other->is_turn)
        return entity_equal(turn->owner, other->owner);
    const Road *road = map_road(map, other->owner);
    return entity_equal(road_junction(map, road, START), turn->owner) ||
           entity_equal(road_junction(map, road, END), turn->owner);
}

bool tracks_share_a_level(const Map *map, const Track *a, const Track *b) {
    for (int end = START; end <= END; end++)
        if (a->levels[end] == b->levels[START] || a->levels[end] == b->levels[END])
            return true;
    return attached_to(a, map, b) || attached_to(b, map, a);
}

static bool comes_back_between(const Track *track, double from, double to) {
    double turn = 0;
    array_each(segment, &track->path.segments) {
        double length = lesser(to, segment->distance + segment->length) - greater(from, segment->distance);
        turn += greater(length, 0) * fabs(segment->curvature);
    }
    return turn > SELF_TOUCH_TURN;
}

/* On any lesser bend of one track, those who would touch just follow each other. */
static void keep_hairpins(const Track *track, ZoneArray *zones) {
    for (int i = zones->count - 1; i >= 0; i--) {
        const Zone *zone = &zones->items[i];
        if (!comes_back_between(track, lesser(zone->from, zone->other_from), greater(zone->to, zone->other_to)))
            array_remove(zones, i);
    }
}

Zone zone_reversed(const Zone *zone, Track *track, BodyId body) {
    return (Zone){.other = track,
                  .other_body = body,
                  .from = zone->other_from,
                  .to = zone->other_to,
                  .lead = zone->other_lead,
                  .other_from = zone->from,
                  .other_to = zone->to,
                  .other_lead = zone->lead,
                  .chain = (int8_t)-zone->chain};
}

typedef struct {
    Map *map;
    Track *track;
    BodyId body;
    Sweep own, other;
    ZoneArray found;
} Survey;

static void keep_zone(const Survey *survey, Zone zone) {
    Track *track = survey->track;
    KeptZone kept = zone_store_keep(&survey->map->zones, &zone, survey->body, zone.other->id);
    array_push(&track->clearances.items[survey->body]->zones, kept);
    if (zone.other == track && zone.other_body == survey->body)
        return;
    array_push(&zone.other->clearances.items[zone.other_body]->zones, kept_zone_reversed(kept, track));
    if (survey->body == track->design)
        forget_places(zone.other, zone.other_body);
}

static void survey_pair(Survey *survey, Track *other, BodyId other_body) {
    Track *track = survey->track;
    Body shape = survey->map->bodies.items[other_body];
    if (!box_overlaps(box_grow(other->bounds, sweep_reach(shape)), survey->own.bounds))
        return;
    sweep_make(&survey->other, &other->path, shape, survey->own.bounds);
    if (survey->other.blocks.count == 0)
        return;
    array_clear(&survey->found);
    sweep_find_zones(&survey->own, &survey->other, chain_between(track, survey->own.body, other, shape),
                     chain_between(other, shape, track, survey->own.body), &survey->found);
    if (other == track)
        keep_hairpins(track, &survey->found);
    array_each(zone, &survey->found) {
        zone->other = other;
        zone->other_body = other_body;
        keep_zone(survey, zone_rounded(*zone));
    }
}

static IntArray tracks_near(const Map *map, const Track *track, BodyId body) {
    double reach = 0;
    array_each(known, &map->bodies)
        reach = greater(reach, sweep_reach(*known));
    reach += sweep_reach(map->bodies.items[body]);
    IntArray found = {0};
    array_each(segment, &track->path.segments) {
        Box bounds = path_bounds(&track->path, segment->distance, segment->distance + segment->length);
        grid_collect(&map->track_grid, box_grow(bounds, reach), &found);
    }
    grid_distinct(&found);
    return found;
}

/* Zones exist between every two (track, body) pairs whose zones are known, so a newcomer meets all of those. */
static void find_zones(Map *map, Track *track, BodyId body) {
    Clearance *clearance = zones_clearance_of(track, body);
    if (clearance->zones_known)
        return;
    clearance->zones_known = true;
    Survey survey = {.map = map, .track = track, .body = body};
    Body shape = map->bodies.items[body];
    sweep_make(&survey.own, &track->path, shape, box_grow(track->bounds, sweep_reach(shape)));
    IntArray near = tracks_near(map, track, body);
    array_each(id, &near) {
        Track *other = map->tracks.items[*id];
        if (other == track ? !comes_back_between(track, 0, INFINITY) : !tracks_share_a_level(map, track, other))
            continue;
        for (BodyId known = 0; known < other->clearances.count; known++)
            if (other->clearances.items[known] && other->clearances.items[known]->zones_known)
                survey_pair(&survey, other, known);
    }
    array_free(&near);
    array_free(&survey.found);
    sweep_free(&survey.own);
    sweep_free(&survey.other);
}

const Clearance *zones_work_out(Map *map, Track *track, BodyId body) {
    find_zones(map, track, body);
    Clearance *clearance = zones_clearance_of(track, body);
    if (!track->is_turn)
        places_find(map, track, body, clearance);
    clearance->places_known = true;
    return clearance;
}

static void fit_zones(const TrackArray *tracks) {
    array_each(track, tracks)
        array_fit(&zones_clearance_of(*track, (*track)->design)->zones);
}

long derive_zones(void *context, Entity entity) {
    Map *map = context;
    const Road *road = map_road(map, entity);
    const TrackArray *tracks = road ? &road->lanes : &map_junction(map, entity)->turns;
    long work = 1;
    array_each(track, tracks) {
        find_zones(map, *track, (*track)->design);
        work += (long)ZONE_WORK *
                ((*track)->path.segments.count + zones_clearance_of(*track, (*track)->design)->zones.count);
    }
    fit_zones(tracks);
    array_each(track, tracks) {
        fit_zones(&(*track)->previous);
        fit_zones(&(*track)->next);
    }
    return work;
}

static void forget_in(Track *other, BodyId body, const Track *gone) {
    KeptZones *zones = &other->clearances.items[body]->zones;
    for (int i = zones->count - 1; i >= 0; i--)
        if (zones->items[i].other == gone->id)
            array_remove(zones, i);
    forget_places(other, body);
}

void zones_forget(const Map *map, Track *track) {
    array_each(clearance, &track->clearances) {
        if (!*clearance)
            continue;
        array_each(kept, &(*clearance)->zones) {
            Zone zone = map_zone(map, *kept);
            if (zone.other != track)
                forget_in(zone.other, zone.other_body, track);
        }
    }
}
