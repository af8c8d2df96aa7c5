#include "map/places.h"

#include "map/zones.h"

#define TAIL_ROOM 1.0    /* m between a standing vehicle and its lane's start */
#define STOP_SETBACK 2.0 /* m from a waiting vehicle's nose to the end of its lane, where roads meet */
#define ZONE_MARGIN 0.05 /* m */
#define SILL_SETBACK 5.0 /* m from a waiting vehicle's nose to a sill */
#define CHANGE_SPARE 6.0 /* m that a driver loses in deciding to change lane */

void places_cut(PlaceArray *places, double from, double to) {
    from -= ZONE_MARGIN;
    to += ZONE_MARGIN;
    for (int i = places->count - 1; i >= 0; i--) {
        Place place = places->items[i];
        if (to <= place.from || from >= place.to)
            continue;
        array_remove(places, i);
        if (place.to - to >= SHORTEST_PLACE)
            array_insert(places, i, (Place){to, place.to});
        if (from - place.from >= SHORTEST_PLACE)
            array_insert(places, i, (Place){place.from, from});
    }
}

static bool ends_where_roads_meet(const Map *map, const Track *lane) {
    Entity junction = road_junction(map, map_road(map, lane->owner), lane->forward ? END : START);
    return map_junction(map, junction)->arms.count > 2;
}

void places_begin(const Track *lane, Body body, PlaceArray *places) {
    Place whole = {body.back + TAIL_ROOM, lane->path.length - body.front};
    array_clear(places);
    array_make_room(places, 1);
    if (!lane->keep_clear && whole.to - whole.from >= SHORTEST_PLACE)
        array_push(places, whole);
}

void places_finish(const Map *map, const Track *lane, Body body, double extra, PlaceArray *places) {
    if (places->count == 0 || !ends_where_roads_meet(map, lane))
        return;
    Place *last = &array_last(places);
    last->to = clamp(lane->path.length - body.front - STOP_SETBACK - extra, last->from + SHORTEST_PLACE, last->to);
}

/* Where a car has nowhere to stand it must drive through, so no rider may stand there either. */
Place sill_for_body(const Map *map, const Sill *sill, Body body) {
    Body design = map->bodies.items[map->tracks.items[sill->track]->design];
    return (Place){lesser(sill->from + design.front - body.front, sill->to),
                   sill->to + greater(body.back - design.back, 0)};
}

void places_cut_sills(const Map *map, const Track *lane, Body body, PlaceArray *places) {
    array_each(sill, &map->sills) {
        if (sill->track != lane->id || !sill->keeps_clear || lane->retired)
            continue;
        Place place = sill_for_body(map, sill, body);
        places_cut(places, place.from - SILL_SETBACK, place.to + TAIL_ROOM);
    }
}

void places_find(Map *map, Track *lane, BodyId body, Clearance *clearance) {
    Body shape = map->bodies.items[body];
    /* A retired lane keeps the places that its traffic knows. */
    if (lane->retired && clearance->places.count > 0)
        return;
    places_begin(lane, shape, &clearance->places);
    array_each(kept, &clearance->zones) {
        Zone zone = map_zone(map, *kept);
        if (!lane->retired && !zone.other->retired && zone_bars_standing(&zone))
            places_cut(&clearance->places, zone.from, zone.to);
    }
    places_cut_sills(map, lane, shape, &clearance->places);
    bool is_narrow = shape.front < map->bodies.items[lane->design].front;
    if (is_narrow && !lane->retired && track_clearance(map, lane, lane->design)->places.count == 0)
        array_clear(&clearance->places);
    places_finish(map, lane, shape, is_narrow ? 0 : lane->box, &clearance->places);
}

static void forget_places(Track *lane) {
    lane->change_room = -1;
    array_each(clearance, &lane->clearances)
        if (*clearance)
            (*clearance)->places_known = false;
    array_each(fit, &lane->fits)
        fit->revision = 0;
}

void places_forget_sills(Map *map) {
    array_each(sill, &map->sills)
        if (sill->keeps_clear && map->tracks.items[sill->track])
            forget_places(map->tracks.items[sill->track]);
}

void places_keep_box(Track *lane, double depth) {
    lane->box = depth;
    forget_places(lane);
}

void places_keep_clear(Track *lane) {
    lane->keep_clear = true;
    forget_places(lane);
}

const Place *places_from(const PlaceArray *places, double distance) {
    array_each(place, places)
        if (place->to >= distance)
            return place;
    return NULL;
}

static double longest_gentle_run(const Path *path, Place place) {
    double longest = 0;
    double start = place.from;
    array_each(segment, &path->segments) {
        double end = segment->distance + segment->length;
        if (fabs(segment->curvature) > CHANGE_CURVATURE)
            start = greater(start, end);
        else
            longest = greater(longest, lesser(end, place.to) - start);
    }
    return longest;
}

int lane_changes_possible(Map *map, Track *lane, Body body, double distance) {
    if (!lane->beside[LEFT] && !lane->beside[RIGHT])
        return 0;
    if (lane->change_room < 0) {
        double room = 0;
        array_each(place, &track_clearance(map, lane, lane->design)->places)
            room = greater(room, longest_gentle_run(&lane->path, *place));
        lane->change_room = room;
    }
    Body design = map->bodies.items[lane->design];
    double extra = 2 * greater(body.front + body.back - design.front - design.back, 0);
    double room = lesser(lane->change_room, lane->path.length - distance - design.front - STOP_SETBACK) - extra;
    return (int)clamp(room / (shortest_lane_change(body) + CHANGE_SPARE), 0, MOST_LANES_ONE_WAY);
}
