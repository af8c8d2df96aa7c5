#include "walk/wayfinding.h"

#include "walk/exposure.h"

#define TOWN_SPEED 13.9    /* m/s */
#define ISLAND_DETOUR 25.0 /* m further that somebody goes across country, for a footway that leads somewhere */
#define OPEN_PLAY 0.9      /* m to either side of a leg across country */
#define SHORTEST_LEG 0.05  /* m */
#define NEAR_ENOUGH 0.3    /* m beyond a strip's play at which one counts as on it */

typedef struct {
    Wayfinder *finder;
    const Map *map;
    const Tastes *tastes;
    Foothold holds[2];
    WaypointArray *way;
    WalkEstimate estimate;
} Search;

static const Exposure *strip_exposure(const Search *search, Strip *strip) {
    const Footways *footways = &search->finder->footways;
    if (!strip->is_surveyed)
        strip->exposure = exposure_along(search->map, strip_end(footways, strip, START),
                                         strip_end(footways, strip, END), strip->level, &search->finder->near, NULL);
    strip->is_surveyed = true;
    return &strip->exposure;
}

static double delay_of(const Tastes *tastes, const Exposure *exposure) {
    double rate = exposure->is_signalled ? tastes->signal_delay
                  : exposure->is_marked  ? tastes->marked_delay
                                         : tastes->gap_delay * exposure->speed_limit / TOWN_SPEED;
    return rate * greater(exposure->to - exposure->from, 0);
}

static double cost_of(const Search *search, Strip *strip) {
    const Tastes *tastes = search->tastes;
    const Exposure *exposure = strip_exposure(search, strip);
    double metres = strip->length * (strip->is_rough ? tastes->rough : 1) + exposure->shared * (tastes->shared - 1);
    return metres / tastes->speed + delay_of(tastes, exposure);
}

/* A scrap of path that joins nothing must not keep its neighbours from the street just beyond it. */
static bool find_holds(Search *search, const Whereabouts ends[2]) {
    Footways *footways = &search->finder->footways;
    Foothold *holds = search->holds;
    for (int end = START; end <= END; end++) {
        holds[end] = footways_nearest(footways, ends[end].position, ends[end].level, FURTHEST_FOOTWAY, ANY_ISLAND);
        if (holds[end].strip < 0)
            return false;
    }
    holds[START] = footways_or_crossing(footways, ends[START].position, ends[START].level, holds[START]);
    int islands[] = {strip_island(footways, holds[START].strip), strip_island(footways, holds[END].strip)};
    for (int end = START; end <= END && islands[START] != islands[END]; end++) {
        Foothold other = footways_nearest(footways, ends[end].position, ends[end].level,
                                          holds[end].distance + ISLAND_DETOUR, islands[1 - end]);
        if (other.strip >= 0) {
            holds[end] = other;
            return true;
        }
    }
    return islands[START] == islands[END];
}

static void reach(Search *search, int corner, double cost, int strip) {
    Wayfinder *finder = search->finder;
    Reckoning *known = &finder->reckonings.items[corner];
    if (known->search == finder->search && (known->is_closed || known->cost <= cost))
        return;
    *known = (Reckoning){cost, strip, finder->search, false};
    double left = vec2_distance(finder->footways.corners.items[corner].position, search->holds[END].position);
    heap_push(&finder->open, (HeapEntry){(float)(cost + left / search->tastes->speed), corner});
}

static void begin(Search *search) {
    Wayfinder *finder = search->finder;
    const Footways *footways = &finder->footways;
    while (finder->reckonings.count < footways->corners.count)
        array_push(&finder->reckonings, (Reckoning){0});
    finder->search++;
    array_clear(&finder->open);
    const Strip *first = &footways->strips.items[search->holds[START].strip];
    for (int end = START; end <= END; end++)
        reach(search, first->ends[end],
              vec2_distance(strip_end(footways, first, end), search->holds[START].position) / search->tastes->speed,
              -1);
}

/* Returns the corner of the goal's strip at which the best way comes to it. The two lie on one island. */
static int explore(Search *search) {
    Wayfinder *finder = search->finder;
    Footways *footways = &finder->footways;
    const Strip *last = &footways->strips.items[search->holds[END].strip];
    begin(search);
    for (;;) {
        int index = heap_pop(&finder->open).item;
        Reckoning *known = &finder->reckonings.items[index];
        if (index == last->ends[START] || index == last->ends[END])
            return index;
        if (known->is_closed)
            continue;
        known->is_closed = true;
        finder->work++;
        const Waymark *corner = &footways->corners.items[index];
        for (int i = 0; i < corner->count; i++) {
            int link = footways->links.items[corner->first + i];
            Strip *strip = &footways->strips.items[link];
            reach(search, strip->ends[strip->ends[START] == index], known->cost + cost_of(search, strip), link);
        }
    }
}

static void add_point(Search *search, Waypoint point) {
    if (search->way && vec2_distance(array_last(search->way).position, point.position) > SHORTEST_LEG)
        array_push(search->way, point);
}

/* A leg that lies partly across tracks is cut in three, so that its walker knows where the kerbs are. */
static void add_leg(Search *search, Vec2 from, Waypoint to, const Exposure *exposure) {
    double length = vec2_distance(from, to.position);
    search->estimate.metres += length;
    search->estimate.seconds += length / search->tastes->speed + delay_of(search->tastes, exposure);
    if (exposure->from < exposure->to) {
        add_point(search, (Waypoint){vec2_lerp(from, to.position, exposure->from / length), to.play, to.level,
                                     .is_afield = to.is_afield});
        add_point(search, (Waypoint){vec2_lerp(from, to.position, exposure->to / length), to.play, to.level,
                                     .is_exposed = true});
    }
    add_point(search, to);
}

static void add_free_leg(Search *search, Vec2 from, Waypoint to) {
    Exposure exposure = exposure_along(search->map, from, to.position, to.level, &search->finder->near, NULL);
    add_leg(search, from, to, &exposure);
}

/* Adds the whole strips on the way to a corner, and the part of the first before them. Returns where that is. */
static Vec2 add_strips(Search *search, int last_corner) {
    Wayfinder *finder = search->finder;
    const Footways *footways = &finder->footways;
    array_clear(&finder->corners);
    int corner = last_corner;
    while (finder->reckonings.items[corner].strip >= 0) {
        array_push(&finder->corners, corner);
        const Strip *strip = &footways->strips.items[finder->reckonings.items[corner].strip];
        corner = strip->ends[strip->ends[START] == corner];
    }
    const Strip *first = &footways->strips.items[search->holds[START].strip];
    Vec2 at = footways->corners.items[corner].position;
    add_free_leg(search, search->holds[START].position, (Waypoint){at, first->play, .level = first->level});
    for (int i = finder->corners.count - 1; i >= 0; i--) {
        corner = finder->corners.items[i];
        const Strip *strip = &footways->strips.items[finder->reckonings.items[corner].strip];
        Exposure exposure = strip->exposure;
        if (strip->ends[START] == corner && exposure.from < exposure.to) {
            exposure.from = strip->length - strip->exposure.to;
            exposure.to = strip->length - strip->exposure.from;
        }
        Vec2 next = footways->corners.items[corner].position;
        add_leg(search, at, (Waypoint){next, strip->play, .level = strip->level}, &exposure);
        at = next;
    }
    return at;
}

bool wayfinder_joins(Wayfinder *finder, const Map *map, const Whereabouts ends[2]) {
    footways_meet_map(&finder->footways, map);
    return find_holds(&(Search){.finder = finder, .map = map}, ends);
}

bool wayfinder_find(Wayfinder *finder, const Map *map, const Whereabouts ends[2], const Tastes *tastes,
                    WaypointArray *way, WalkEstimate *estimate) {
    footways_meet_map(&finder->footways, map);
    Search search = {finder, map, tastes, .way = way};
    if (!find_holds(&search, ends))
        return false;
    Foothold *holds = search.holds;
    /* One who is already across country towards its goal does not go back to the footway first. */
    if (vec2_distance(ends[START].position, ends[END].position) < holds[END].distance)
        holds[START] = holds[END] = (Foothold){holds[END].strip, ends[START].position, 0};
    const Strip *first = &finder->footways.strips.items[holds[START].strip];
    const Strip *last = &finder->footways.strips.items[holds[END].strip];
    Vec2 at = holds[START].position;
    bool is_on_strip = holds[START].distance < first->play + NEAR_ENOUGH;
    bool is_end_on_strip = holds[END].distance < last->play + NEAR_ENOUGH;
    if (way) {
        array_clear(way);
        array_push(way, (Waypoint){is_on_strip ? at : ends[START].position, OPEN_PLAY, .level = first->level});
    }
    if (!is_on_strip)
        add_free_leg(&search, ends[START].position, (Waypoint){at, OPEN_PLAY, first->level, .is_afield = true});
    if (first != last)
        at = add_strips(&search, explore(&search));
    add_free_leg(&search, at, (Waypoint){holds[END].position, last->play, .level = last->level});
    add_free_leg(&search, holds[END].position,
                 (Waypoint){ends[END].position, OPEN_PLAY, last->level, .is_afield = !is_end_on_strip});
    *estimate = search.estimate;
    return true;
}

void wayfinder_free(Wayfinder *finder) {
    footways_free(&finder->footways);
    array_free(&finder->reckonings);
    array_free(&finder->open);
    array_free(&finder->near);
    array_free(&finder->corners);
}
