#include "traffic/works.h"

#include "map/atlas.h"
#include "map/retirement.h"
#include "map/sieve.h"
#include "map/zones.h"
#include "traffic/demand.h"
#include "traffic/itinerary.h"
#include "traffic/mending.h"
#include "traffic/motion.h"
#include "traffic/outlook.h"
#include "traffic/transfer.h"

#define SHORTEST_WORKS 2.0 /* s */
#define CLOSED_WAIT 60.0F  /* s that routes expect to lose on a closed lane */
#define LENDING_TIME 2.0   /* s */
#define TWIN_RANGE 10.0    /* m between the starts of a retired turn and the one that has replaced it */
#define TWIN_ALIGNMENT 0.7 /* the cosine of the angle between them */

enum { LONGEST_WAY_OUT = 40, LONGEST_QUEUE = 100 };

/* A step's mending is measured in lanes tried by searches, and the rest is reckoned in the same. What cannot wait is
 * done whatever is left. */
enum { WORK_PER_STEP = 4000, WORK_PER_VEHICLE = 300 };

Works *works_create(Ecs *ecs) {
    Works *works = NEW(Works);
    works->displaced = ecs_register(ecs, &(ComponentDef){.name = "displaced", .size = sizeof(Displacement)});
    works->lost_goals = ecs_register(ecs, &(ComponentDef){.name = "lost goal", .size = sizeof(Pose)});
    works->seniorities = ecs_register(ecs, &(ComponentDef){.name = "seniority", .size = sizeof(Seniority)});
    return works;
}

/* The tracks that have changed since traffic last caught up with the map. */
typedef struct {
    int revision;
    TrackSieve sieve;
} News;

static bool is_new(const News *news, const Track *track) {
    return sieve_may_hold(&news->sieve, track) && track->revision > news->revision;
}

static bool has_new_leg(const Vehicle *vehicle, const News *news) {
    array_each(leg, &vehicle->legs)
        if (is_new(news, leg->track))
            return true;
    array_each(visit, &vehicle->visits)
        if (is_new(news, visit->track))
            return true;
    array_each(course, &vehicle->courses)
        array_each(stage, &course->stages)
            if (is_new(news, stage->track))
                return true;
    return false;
}

static bool has_new_step(const Map *map, const Route *route, const News *news) {
    array_each(step, &route->steps)
        if (is_new(news, step_lane(map, step)))
            return true;
    return is_new(news, route->start.lane) || is_new(news, route->goal.lane);
}

static void find_zones_of(Traffic *traffic, const Vehicle *vehicle) {
    array_each(leg, &vehicle->legs)
        track_clearance(traffic->map, leg->track, leg_zone_body(leg));
    array_each(visit, &vehicle->visits)
        track_clearance(traffic->map, visit->track, visit->track->design);
}

/* True if the edit touches its legs. */
static bool meet_edit(Traffic *traffic, Vehicle *vehicle, const News *news) {
    Works *works = traffic->works;
    bool is_near = has_new_leg(vehicle, news);
    bool seeks_goal = ecs_has(works->lost_goals, vehicle->entity);
    if (!is_near && !seeks_goal && !has_new_step(traffic->map, &vehicle->route, news))
        return false;
    /* On a large map, those who are far off make do with their old idea of which lanes lead on. */
    bool is_large = traffic->map->fresh_for > 0;
    Displacement displacement = {.is_broken = is_large, .is_ungraded = is_near || !is_large, .seeks_goal = seeks_goal};
    ecs_add(traffic->ecs, vehicle->entity, works->displaced, &displacement);
    mending_begin(traffic, vehicle);
    if (!is_near)
        return false;
    itinerary_trim(traffic, vehicle);
    motion_take_manner(vehicle);
    find_zones_of(traffic, vehicle);
    return true;
}

/* One who waits to enter gets a new route anyway, so its old one need not keep retired tracks alive. */
static void forget_prepared_route(const Map *map, Source *source) {
    if (source->prepared_for == map->revision)
        return;
    route_free(&source->first.route);
    source->first.route = (Route){0};
    array_clear(&source->first.legs);
}

static Pose start_of(const Track *track) {
    return track->path.segments.items[0].start;
}

/* A retired turn obeys the signal of the one in its place. Its traffic cannot call for a green, so it does not wait
 * for ever. */
static void copy_aspect(const Vehicle *vehicle, Track *turn) {
    turn->aspect = ASPECT_OPEN;
    array_each(twin, &turn_exit(turn)->previous) {
        if (vec2_distance(start_of(*twin).position, start_of(turn).position) > TWIN_RANGE ||
            vec2_dot(start_of(*twin).direction, start_of(turn).direction) < TWIN_ALIGNMENT)
            continue;
        turn->switched = (*twin)->switched;
        turn->aspect = vehicle->standing < vehicle->manner.patience ? (*twin)->aspect : ASPECT_OPEN;
    }
}

static bool keep_track(const Map *map, Track *track) {
    retired_keep(map, track);
    return track && track->retired;
}

/* Marks the retired tracks that it has yet to drive on, and says whether it still names any. */
static bool mark_way_out(Traffic *traffic, Vehicle *vehicle) {
    while (array_last(&vehicle->legs).track->retired && vehicle->legs.count < LONGEST_WAY_OUT)
        if (!itinerary_extend(traffic, vehicle, false))
            break;
    bool names_any = false;
    array_each(visit, &vehicle->visits)
        names_any |= keep_track(traffic->map, visit->track);
    array_each(course, &vehicle->courses)
        array_each(stage, &course->stages)
            names_any |= keep_track(traffic->map, stage->track);
    array_each(leg, &vehicle->legs) {
        if (!keep_track(traffic->map, leg->track))
            continue;
        names_any = true;
        if (leg->track->is_turn && (!leg->track->is_wanted || leg->track->aspect != ASPECT_OPEN))
            copy_aspect(vehicle, leg->track);
        leg->track->is_wanted = true;
    }
    if (names_any)
        find_zones_of(traffic, vehicle);
    return names_any;
}

static bool keep_route(const Map *map, const Route *route, const TrackSieve *retired) {
    bool names_any = keep_track(map, route->start.lane);
    array_each(step, &route->steps)
        names_any |= sieve_may_hold(retired, step_lane(map, step)) && keep_track(map, step_lane(map, step));
    return keep_track(map, route->goal.lane) || names_any;
}

/* Each route is a block of its own, and waiting for memory is most of what reading them all costs. */
static void fetch_route_ahead(const Traffic *traffic, const Vehicle *vehicle) {
    enum { VEHICLES_AHEAD = 4 };
    if (vehicle + VEHICLES_AHEAD >= (const Vehicle *)(void *)traffic->vehicles->values + ecs_count(traffic->vehicles))
        return;
    const Vehicle *ahead = vehicle + VEHICLES_AHEAD;
    __builtin_prefetch(ahead->legs.items);
    for (size_t byte = 0; byte < (size_t)ahead->route.steps.count * sizeof(RouteStep); byte += CACHE_LINE)
        __builtin_prefetch((const char *)ahead->route.steps.items + byte);
}

static void meet_edits(Traffic *traffic) {
    Works *works = traffic->works;
    Demand *demand = traffic->demand;
    array_each(source, &demand->flows)
        forget_prepared_route(traffic->map, source);
    array_each(source, &demand->orders)
        forget_prepared_route(traffic->map, source);
    ecs_each(Vehicle, vehicle, traffic->released)
        mending_keep_only_goal(traffic, vehicle);
    News news = {.revision = works->revision};
    TrackArray edited = map_tracks_edited_since(traffic->map, news.revision);
    sieve_fill(&news.sieve, &edited);
    array_free(&edited);
    EntityArray near = {0};
    ecs_each(Vehicle, vehicle, traffic->vehicles) {
        fetch_route_ahead(traffic, vehicle);
        if (meet_edit(traffic, vehicle, &news))
            array_push(&near, vehicle->entity);
    }
    array_each(entity, &near)
        transfer_restore_orders(traffic, vehicle_of(traffic, *entity));
    works->revision = traffic->map->revision;
    array_each(entity, &near)
        mark_way_out(traffic, vehicle_of(traffic, *entity));
    array_free(&near);
}

int works_seniority(const Traffic *traffic, const Vehicle *vehicle) {
    const Track *own = vehicle->legs.items[vehicle->held - 1].track;
    const Seniority *lent = ecs_get(traffic->works->seniorities, vehicle->entity);
    int revision = own->retired ? own->revision : INT_MAX;
    return lent && lent->until > traffic_time(traffic) && lent->revision < revision ? lent->revision : revision;
}

static void lend_seniority(Traffic *traffic, const Vehicle *vehicle) {
    Seniority seniority = {works_seniority(traffic, vehicle), traffic_time(traffic) + LENDING_TIME};
    if (vehicle->standing < LENDING_TIME || seniority.revision == INT_MAX)
        return;
    for (int i = 0; i < LONGEST_QUEUE && vehicle && vehicle->wait.reason != WAIT_WORKS; i++)
        vehicle = traffic_vehicle(traffic, vehicle->wait.other);
    if (vehicle && seniority.revision < works_seniority(traffic, vehicle))
        ecs_add(traffic->ecs, vehicle->entity, traffic->works->seniorities, &seniority);
}

/* Gives what is left of the budget. */
static long guide_displaced(Traffic *traffic, long budget) {
    Component *displaced = traffic->works->displaced;
    const Router *router = &traffic->router;
    long limit = router->work + budget;
    array_each(entity, &displaced->members.entities) {
        Vehicle *vehicle = traffic_vehicle(traffic, *entity);
        if (vehicle) {
            Displacement *displacement = ecs_get(displaced, *entity);
            if (router->work < limit && transfer_try(traffic, vehicle, displacement)) {
                displacement->seeks_goal = ecs_has(traffic->works->lost_goals, *entity);
                limit -= WORK_PER_VEHICLE;
            }
            lend_seniority(traffic, vehicle);
            if (mending_continue(traffic, vehicle, router->work < limit, displacement))
                limit -= WORK_PER_VEHICLE;
        } else if (ecs_has(traffic->released, *entity)) {
            mending_keep_only_goal(traffic, ecs_get(traffic->released, *entity));
        }
    }
    return limit - router->work;
}

static void mark_ways_out(Traffic *traffic) {
    Component *displaced = traffic->works->displaced;
    array_each(track, &traffic->map->retired)
        (*track)->is_wanted = false;
    TrackSieve retired;
    sieve_fill(&retired, &traffic->map->retired);
    for (int i = ecs_count(displaced) - 1; i >= 0; i--) {
        Entity entity = displaced->members.entities.items[i];
        const Displacement *displacement = ecs_get(displaced, entity);
        Vehicle *vehicle = traffic_vehicle(traffic, entity);
        bool has_more_to_do = displacement->seeks_goal || displacement->is_broken || displacement->is_ungraded;
        bool is_on_retired = vehicle && mark_way_out(traffic, vehicle);
        if (!vehicle || !(keep_route(traffic->map, &vehicle->route, &retired) || is_on_retired || has_more_to_do))
            ecs_remove(traffic->ecs, entity, displaced);
    }
    /* A goal has no substitute on a map with no lanes left. */
    if (traffic->map->retired.count > 0)
        ecs_each(Vehicle, vehicle, traffic->released)
            retired_keep(traffic->map, vehicle->route.goal.lane);
}

static bool has_traffic_left(const Traffic *traffic, Entity road) {
    const Map *map = traffic->map;
    array_each(lane, &map_road(map, road)->lanes)
        if (track_state(traffic, *lane)->holders.count > 0)
            return true;
    array_each(track, &map->retired)
        if ((*track)->is_wanted && entity_equal((*track)->origin, road))
            return true;
    return false;
}

static void advance_constructions(const Traffic *traffic) {
    Map *map = traffic->map;
    for (int i = ecs_count(map->constructions) - 1; i >= 0; i--) {
        Entity road = map->constructions->members.entities.items[i];
        double seconds = ((Construction *)ecs_get(map->constructions, road))->seconds += STEP_SECONDS;
        bool reopens =
            map->instant || seconds > LONGEST_WORKS || (seconds > SHORTEST_WORKS && !has_traffic_left(traffic, road));
        array_each(lane, &map_road(map, road)->lanes)
            map->recent_waits.items[(*lane)->id] = reopens ? 0 : CLOSED_WAIT;
        if (!reopens)
            continue;
        ecs_remove(map->ecs, road, map->constructions);
        ecs_add(map->ecs, road, map->stale_picture, NULL);
    }
}

void works_advance(void *context) {
    Traffic *traffic = context;
    Map *map = traffic->map;
    bool is_edited = traffic->works->revision != map->revision;
    if (is_edited)
        meet_edits(traffic);
    if (is_edited || map->retired.count > 0 || ecs_count(traffic->works->displaced) > 0)
        outlooks_forget_all(traffic);
    /* On a large map, meeting the edit is enough for one step. */
    long spare = guide_displaced(traffic, is_edited && map->fresh_for > 0 ? 0 : WORK_PER_STEP);
    mark_ways_out(traffic);
    retired_sweep(map);
    retired_note_deserted(map);
    advance_constructions(traffic);
    router_catch_up(&traffic->router, map, spare > WORK_PER_STEP / 2);
}
