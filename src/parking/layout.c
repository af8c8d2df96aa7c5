#include "parking/layout.h"

#include "base/hash.h"
#include "parking/circuits.h"
#include "parking/rows.h"

#define SAME_PLACE 0.01 /* m */

enum { MOST_SERVED = 32 };

typedef struct {
    Entity road;
    RoadBays former;
} Relaying;

typedef ARRAY(Relaying) Relayings;

static uint64_t hash_box(uint64_t hash, Box box) {
    return hash_number(hash_number(hash_number(hash_number(hash, box.low.x), box.low.y), box.high.x), box.high.y);
}

static uint64_t road_fingerprint(const Road *road) {
    uint64_t hash = hash_number(hash_number(hash_box(0, road->bounds), road->speed_limit), road->centre.length);
    hash = hash_integer(hash_integer(hash, (uint64_t)road->level), (uint64_t)road->rank);
    array_each(lane, &road->profile->lanes)
        hash = hash_integer(hash_integer(hash_number(hash, lane->width), lane->users), lane->raised + 2U * lane->flow);
    array_each(lane, &road->lanes)
        hash = hash_number(hash_number(hash_box(hash, (*lane)->bounds), (*lane)->box), (*lane)->keep_clear);
    return hash;
}

/* A sum, for an undo may bring things back in another order. */
static uint64_t site_fingerprint(Site *site, const Road *road, const uint64_t *of_roads) {
    uint64_t sum = 0;
    if (road->lanes.count == 0)
        return sum;
    grid_find(&site->roads, road->bounds, &site->found);
    array_each(slot, &site->found)
        sum += of_roads[*slot];
    grid_find(&site->areas, site_bounds(road), &site->found);
    array_each(slot, &site->found) {
        const Area *area = ecs_at(site->map->areas, *slot);
        sum += hash_box(0, area->bounds);
    }
    return sum;
}

static uint32_t served_lanes(const Road *road, const bool *served) {
    uint32_t lanes = 0;
    for (int i = 0; i < road->lanes.count && i < MOST_SERVED; i++)
        lanes |= (uint32_t)served[road->lanes.items[i]->id] << i;
    return lanes;
}

/* Leaves the road with no bays. */
static void set_aside(Parking *parking, Entity road, RoadBays fresh, Relayings *relayings) {
    RoadBays *own = ecs_get(parking->bays, road);
    array_push(relayings, (Relaying){road, own ? *own : (RoadBays){.served = 0}});
    if (own)
        *own = fresh;
    else
        ecs_add(parking->traffic->ecs, road, parking->bays, &fresh);
}

static void find_changes(Site *site, Relayings *relayings) {
    Parking *parking = site->parking;
    Map *map = parking->traffic->map;
    const EntityArray *roads = &map->roads->members.entities;
    bool *served = circuits_find(map, &parking->design);
    uint64_t *of_roads = NEW_MANY(uint64_t, roads->count + 1);
    for (int slot = 0; slot < roads->count; slot++)
        of_roads[slot] = road_fingerprint(map_road(map, roads->items[slot]));
    for (int slot = ecs_count(parking->bays) - 1; slot >= 0; slot--) {
        Entity entity = parking->bays->members.entities.items[slot];
        const Road *road = ecs_get(map->roads, entity);
        if (road && road->lanes.count > 0)
            continue;
        set_aside(parking, entity, (RoadBays){0}, relayings);
        ecs_remove(map->ecs, entity, parking->bays);
    }
    array_each(entity, roads) {
        const Road *road = map_road(map, *entity);
        const RoadBays *own = ecs_get(parking->bays, *entity);
        if (road->lanes.count == 0)
            continue;
        RoadBays fresh = {.fingerprint = site_fingerprint(site, road, of_roads),
                          .served = served_lanes(road, served),
                          .bounds = site_bounds(road)};
        if (!own || own->fingerprint != fresh.fingerprint || own->served != fresh.served)
            set_aside(parking, *entity, fresh, relayings);
    }
    free(of_roads);
    free(served);
}

static void lay_road(Site *site, Entity entity, BayRows *rows) {
    Parking *parking = site->parking;
    Map *map = parking->traffic->map;
    RoadBays *own = ecs_get(parking->bays, entity);
    array_clear(rows);
    if (own && own->served)
        parking->rules.rows(parking->rules.context, entity, rows);
    array_each(row, rows)
        row_lay(site, map_road(map, entity), row, own);
    if (own)
        ecs_add(map->ecs, entity, map->stale_picture, NULL);
}

static BayRef find_twin(const Parking *parking, Entity road, const Bay *former) {
    const RoadBays *own = ecs_get(parking->bays, road);
    for (int i = 0; own && i < own->bays.count; i++) {
        const Bay *bay = &own->bays.items[i];
        if (vec2_distance(bay->axle.position, former->axle.position) < SAME_PLACE && bay->style == former->style &&
            vec2_distance(bay->axle.direction, former->axle.direction) < SAME_PLACE)
            return (BayRef){road, i};
    }
    return (BayRef){0};
}

static void carry_over(const Parking *parking, const Relaying *relaying) {
    array_each(former, &relaying->former.bays) {
        if (bay_is_free(parking, former))
            continue;
        BayRef twin = find_twin(parking, relaying->road, former);
        Bay *bay = bay_at(parking, twin);
        Parker *parker = parking_parker(parking, former->holder);
        if (parker)
            parker->bay = twin;
        if (bay) {
            bay->holder = former->holder;
            bay->is_closed = former->is_closed;
        }
    }
}

void layout_refresh(Parking *parking) {
    Site site = site_survey(parking);
    Relayings relayings = {0};
    BayRows rows = {0};
    find_changes(&site, &relayings);
    array_each(relaying, &relayings) {
        lay_road(&site, relaying->road, &rows);
        carry_over(parking, relaying);
        array_free(&relaying->former.bays);
    }
    array_free(&rows);
    array_free(&relayings);
    site_free(&site);
}
